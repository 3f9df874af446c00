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

const BUILT_IN_RULES = Object.values(BUILT_IN)
  .flat()
  .map((pattern) => ({ pattern, source: toSource(pattern) }));

/** Says why a workspace-relative path is ignored by name, or nothing if it is not. */
export class IgnoreRules {
  private readonly anyBuiltIn: RegExp;
  private readonly builtIn: { pattern: string; regExp: RegExp }[];
  private readonly excluded: { glob: string; matches: (relative: string) => boolean }[];

  constructor(exclude: readonly string[], ignoreCase: boolean) {
    const compile = (source: string): RegExp => new RegExp(`(?:^|/)(?:${source})(?:/|$)`, ignoreCase ? 'i' : '');
    this.anyBuiltIn = compile(BUILT_IN_RULES.map(({ source }) => source).join('|'));
    this.builtIn = BUILT_IN_RULES.map(({ pattern, source }) => ({ pattern, regExp: compile(source) }));
    this.excluded = exclude.map((glob) => ({ glob, matches: compileGlob(glob, ignoreCase) }));
  }

  /** One regular expression, so it can be asked of every event in a flood. */
  isBuiltIn(relative: string): boolean {
    return this.anyBuiltIn.test(relative);
  }

  whyIgnored(relative: string): string | undefined {
    if (this.isBuiltIn(relative)) {
      return `ignored by the built-in rule ${this.builtIn.find(({ regExp }) => regExp.test(relative))?.pattern}`;
    }
    const rule = this.excluded.find(({ matches }) => matches(relative));
    return rule && `ignored by ${rule.glob} in thrashWatch.exclude`;
  }
}

function toSource(pattern: string): string {
  return pattern
    .replace(/[.$]/g, '\\$&')
    .replace('.N\\', '.\\d+\\')
    .replace(/\{(.*)\}/, (_, choices: string) => `(?:${choices.replaceAll(',', '|')})`)
    .replaceAll('*', '[^/]*')
    .replace(/\/$/, '(?=/)');
}
