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
 * cmd reads a batch file in the console's code page. So the user's name comes from a variable, and for any other name
 * that is not ASCII, the code page is UTF-8 while those lines are read.
 */
export function batchLauncher(runtimes: readonly string[], home: string): string {
  const choices = runtimes.toReversed().map((runtime) => {
    const isInHome = runtime.toLowerCase().startsWith(`${home.toLowerCase()}\\`);
    const program = (isInHome ? '%USERPROFILE%' : '') + runtime.slice(isInHome ? home.length : 0).replaceAll('%', '%%');
    return `if exist "${program}" set "runtime=${program}"`;
  });
  const chcp = '%SystemRoot%\\System32\\chcp.com';
  const inUtf8 = [
    `for /f "tokens=2 delims=:." %%p in ('${chcp} ^<nul') do set page=%%p`,
    `${chcp} 65001 <nul >nul`,
    ...choices,
    `${chcp} %page% <nul >nul`,
  ];
  return `@echo off
rem ThrashWatch writes this file. It starts the hook with an editor's own runtime, if a window is listening.
setlocal
set runtime=
set listens=
for %%w in ("%~dp0windows\\*") do set listens=1
if not defined listens goto idle
${(/[^ -~]/.test(choices.join('')) ? inUtf8 : choices).join('\n')}
if not defined runtime goto idle
set NODE_OPTIONS=
set ELECTRON_RUN_AS_NODE=1
"%runtime%" "%~dp0hook.cjs" 2>nul
exit /b 0
:idle
%SystemRoot%\\System32\\findstr.exe "^" >nul 2>nul
exit /b 0
`.replaceAll('\n', '\r\n');
}
