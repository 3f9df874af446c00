import { compileGlob } from '../../globs';
import type { Settings } from '../../settings';
import { parseRules, whyMatched } from './rules';

const words = (text: string): string[] => text.split(' ');
const inClaude = (text: string): string[] => words(text).map((name) => `**/.claude/${name}`);

/** What is never watched, in the syntax of `.gitignore`. docs/watching.md shows this table. */
export const BUILT_IN: Readonly<Record<string, readonly string[]>> = {
  'Dependencies and output': words('node_modules .git dist/ build/ out/ .venv'),
  "Agents' bookkeeping": words('.aider* .specstory **/.cursor/*.log **/.gemini/tmp'),
  "Claude Code's state": [
    ...inClaude('*.local.json *.jsonl *.log *.lock scheduled_tasks.json agent-registry.json'),
    ...inClaude('assistant-daemon-state.json checkpoints mailbox routines/.state agent-memory-local logs todos'),
  ],
  'Temp files': words('*.tmp *.tmp.[0-9]*.* *.vsctmp *.crswap .goutputstream-* *___jb_tmp___ *___jb_old___ .DS_Store'),
  'Swap and lock files': words('*.swp *.swo *.swx 4913 *~ .#* \\#*# .~lock.* ~$*'),
};

/** Says why a path is ignored by its name alone. The path is from its workspace folder, and a folder's ends in `/`. */
export type NameRules = (relative: string, workspaceFolder?: string) => string | undefined;

export function nameRules({ exclude, folderExcludes }: Settings, ignoreCase: boolean): NameRules {
  const describe = (line: string): string => `ignored by the built-in rule ${line}`;
  const builtIn = [parseRules(Object.values(BUILT_IN).flat(), '', ignoreCase, describe)];
  const excluded = [[undefined, exclude] as const, ...(folderExcludes ?? [])].flatMap(([folder, globs]) =>
    globs.map((glob) => ({ glob, folder, matches: compileGlob(glob, ignoreCase) })),
  );
  return (relative, workspaceFolder) => {
    const why = whyMatched(builtIn, relative);
    if (why) return why;
    const rule = excluded.find(({ folder, matches }) => (!folder || folder === workspaceFolder) && matches(relative));
    return rule && `ignored by ${rule.glob} in thrashWatch.exclude`;
  };
}
