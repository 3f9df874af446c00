import { LRUCache } from 'lru-cache';
import { compileGlob, meanings } from '../../globs';
import type { NotCounted } from '../../notCounted';
import type { Settings } from '../../settings';
import type { Folder } from '../paths';
import { parseRules, type IgnoreRule } from './rules';

const words = (text: string): string[] => text.split(' ');
const inClaude = (text: string): string[] => words(text).map((name) => `**/.claude/${name}`);

/** Source lives under these names too, so a file in them is not ignored if git tracks it. */
export const OUTPUT = words('dist/ build/ out/');

/** What is never watched, in the syntax of `.gitignore`. docs/watching.md shows this table. */
export const BUILT_IN: Readonly<Record<string, readonly string[]>> = {
  'Dependencies and git': words('node_modules .git .venv'),
  "Agents' bookkeeping": words('.aider* .specstory **/.cursor/*.log **/.gemini/tmp'),
  "Claude Code's state": [
    ...inClaude('*.local.json *.jsonl *.log *.lock scheduled_tasks.json agent-registry.json'),
    ...inClaude('assistant-daemon-state.json checkpoints mailbox routines/.state agent-memory-local logs todos'),
  ],
  'Temp files': words('*.tmp *.tmp.[0-9]*.* *.vsctmp *.crswap .goutputstream-* *___jb_tmp___ *___jb_old___ .DS_Store'),
  'Swap and lock files': words('*.swp *.swo *.swx 4913 *~ .#* \\#*# .~lock.* ~$*'),
};

/** Each says why a path is ignored by its name alone. It is from its workspace folder, and a folder's ends in `/`. */
export interface NameRules {
  always(relative: string, workspaceFolder?: Folder): NotCounted | undefined;
  asOutput(relative: string): NotCounted | undefined;
}

interface Excluded {
  readonly glob: string;
  readonly matches: (relative: string) => boolean;
}

const ANY_FOLDER: Folder = { name: '', path: '' };

/** Far more than a workspace has. */
const MAX_FOLDERS = 200;

export function nameRules({ exclude, folderExcludes }: Settings, ignoreCase: boolean): NameRules {
  const builtIn = parseRules(Object.values(BUILT_IN).flat(), ignoreCase);
  const output = parseRules(OUTPUT, ignoreCase);
  const compiled = new Map<string, (relative: string) => boolean>();
  const compile = (glob: string): Excluded['matches'] =>
    compiled.get(glob) ?? compiled.set(glob, compileGlob(glob, ignoreCase)).get(glob)!;
  const excludedIn = new LRUCache<Folder, Excluded[]>({
    max: MAX_FOLDERS,
    memoMethod: ({ path, realPath = path }) =>
      [...exclude, ...(folderExcludes?.get(path) ?? [])].flatMap((glob) =>
        meanings(glob, [...new Set([path, realPath])], ignoreCase).map((each) => ({ glob, matches: compile(each) })),
      ),
  });
  return {
    asOutput: (relative) => whyBuiltIn(output, relative),
    always(relative, workspaceFolder = ANY_FOLDER) {
      const why = whyBuiltIn(builtIn, relative);
      if (why) return why;
      const rule = excludedIn.memo(workspaceFolder).find(({ matches }) => matches(relative));
      return rule && { kind: 'excluded', rule: rule.glob };
    },
  };
}

/** A rule that names a folder takes in all that it holds. */
function whyBuiltIn(rules: readonly IgnoreRule[], relative: string): NotCounted | undefined {
  const inLowerCase = relative.toLowerCase();
  const steps = (): string[] => relative.split(/(?<=\/)/).map((_, i, names) => names.slice(0, i + 1).join(''));
  const rule = rules.find((each) => each.mayMatch(inLowerCase) && steps().some((path) => each.matches(path)));
  return rule && { kind: 'builtIn', rule: rule.line };
}
