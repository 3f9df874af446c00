// The scripts that agents run. Each starts the hook with the first of the runtimes that is there, if a window listens.
// An agent may take it for a failure if its input goes unread, so each reads that to its end if it starts nothing.

export const shellLauncher = (runtimes: readonly string[]): string => `#!/bin/sh
# ThrashWatch writes this file. It starts the hook with an editor's own runtime, if a window is listening.
here=\${0%/*}
set -- "$here"/windows/*
unset NODE_OPTIONS NODE_EXTRA_CA_CERTS
for runtime in ${runtimes.map((path) => `'${path.replaceAll("'", "'\\''")}'`).join(' ')}; do
  [ -e "$1" ] && [ -x "$runtime" ] && ELECTRON_RUN_AS_NODE=1 "$runtime" "$here/hook.cjs" 2>/dev/null && exit
done
command -p cat >/dev/null 2>&1
exit 0
`;

/**
 * cmd reads a batch file in an old code page, but it reads the names of files rightly. So each part of a path that is
 * not ASCII is the name of an empty file in `names`, and the launcher looks it up there.
 */
export function batchLauncher(runtimes: readonly string[]): { script: string; names: string[] } {
  const parts = [...new Set(runtimes.flatMap((path) => path.split('\\')))].filter((part) => /[^ -~]/.test(part));
  const spelled = (part: string): string =>
    parts.includes(part) ? `%name${parts.indexOf(part)}:*-=%` : part.replaceAll('%', '%%');
  const lookUps = parts.map((_, i) => `for %%f in (${i}-*) do set "name${i}=%%~nf"`);
  const choices = runtimes
    .map((path) => path.split('\\').map(spelled).join('\\'))
    .map((path) => `if not defined runtime if exist "${path}" set "runtime=${path}"`);
  const script = `@echo off
rem ThrashWatch writes this file. It starts the hook with an editor's own runtime, if a window is listening.
setlocal
set runtime=
dir /b /a-d "%~dp0windows\\*" >nul 2>nul
if errorlevel 1 goto idle
${[...(parts.length > 0 ? ['pushd "%~dp0names"', ...lookUps, 'popd'] : []), ...choices].join('\n')}
if not defined runtime goto idle
set NODE_OPTIONS=
set ELECTRON_RUN_AS_NODE=1
"%runtime%" "%~dp0hook.cjs" 2>nul
exit /b 0
:idle
%SystemRoot%\\System32\\findstr.exe "^" >nul 2>nul
exit /b 0
`;
  return { script: script.replaceAll('\n', '\r\n'), names: parts.map((part, i) => `${i}-${part}.name`) };
}
