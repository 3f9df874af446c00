import { compileGlob } from '../globs';

/**
 * What is never watched, at any depth below a workspace folder. The README shows this table.
 * `*` stands for any part of one name, `N` for a number, `{a,b}` for either, and a
 * folder takes in all that it holds. minimatch would cost too much here: a flood asks for every file.
 */
export const BUILT_IN: Readonly<Record<string, readonly string[]>> = {
  'Dependencies and output': ['node_modules', '.git', 'dist/', 'build/', 'out/', '.venv'],
  "Agents' bookkeeping": [
    '.aider*',
    '.specstory',
    '.cursor/*.log',
    '.claude/*.{local.json,jsonl,log,lock}',
    '.claude/{scheduled_tasks,agent-registry,assistant-daemon-state}.json',
    '.claude/{checkpoints,mailbox,routines/.state,agent-memory-local,logs,todos}',
    '.gemini/tmp',
  ],
  'Temp files': ['*.tmp', '*.tmp.N.*', '*.vsctmp', '*.crswap', '.goutputstream-*', '*___jb_{tmp,old}___', '.DS_Store'],
  'Swap and lock files': ['*.{swp,swo,swx}', '4913', '*~', '.#*', '#*#', '.~lock.*', '~$*'],
};

const PATTERNS = Object.values(BUILT_IN).flat();

/** Says why a workspace-relative path is ignored by name, or nothing if it is not. */
export class IgnoreRules {
  private anyBuiltIn?: RegExp;
  private readonly excluded: { glob: string; folder?: string; matches: (relative: string) => boolean }[];

  constructor(
    exclude: readonly string[],
    private readonly ignoreCase: boolean,
    byFolder: ReadonlyMap<string, readonly string[]> = new Map(),
  ) {
    this.excluded = [[undefined, exclude] as const, ...byFolder].flatMap(([folder, globs]) =>
      globs.map((glob) => ({ glob, folder, matches: compileGlob(glob, ignoreCase) })),
    );
  }

  /** One regular expression, so it can be asked of every event in a flood. */
  isBuiltIn(relative: string): boolean {
    return (this.anyBuiltIn ??= this.compile(PATTERNS)).test(relative);
  }

  whyIgnored(relative: string, inFolder?: string): string | undefined {
    if (this.isBuiltIn(relative)) {
      return `ignored by the built-in rule ${PATTERNS.find((pattern) => this.compile([pattern]).test(relative))}`;
    }
    const rule = this.excluded.find(({ folder = inFolder, matches }) => folder === inFolder && matches(relative));
    return rule && `ignored by ${rule.glob} in thrashWatch.exclude`;
  }

  private compile(patterns: readonly string[]): RegExp {
    const anyOf = (some: readonly string[]): string =>
      some.length > 0 ? `(?:${some.map(toSource).join('|')})` : '(?!)';
    // A leading `*` is left out rather than matched, which spares a pass over each name for each pattern.
    const endings = patterns.filter((pattern) => pattern.startsWith('*')).map((pattern) => pattern.slice(1));
    const wholeNames = patterns.filter((pattern) => !pattern.startsWith('*'));
    return new RegExp(`(?:(?:^|/)${anyOf(wholeNames)}|${anyOf(endings)})(?:/|$)`, this.ignoreCase ? 'i' : '');
  }
}

/** What the marks of a pattern mean in a regular expression. */
const MARKS: Record<string, string> = {
  '*': '[^/]*',
  N: '\\d+',
  '{': '(?:',
  ',': '|',
  '}': ')',
  '.': '\\.',
  $: '\\$',
  '/': '(?=/)',
};

function toSource(pattern: string): string {
  return pattern.replace(/[*N{,}.$]|\/$/g, (mark) => MARKS[mark]!);
}
