import { Minimatch } from 'minimatch';
import { AS_WRITTEN, MAX_GLOB_LENGTH } from '../../globs';
import type { NotCounted } from '../../notCounted';

/** The rules of one file, and where they apply. */
export interface RuleList {
  readonly rules: readonly IgnoreRule[];
  /** From the top of the repository: empty, or ending in a slash. */
  readonly folder: string;
  /** What the log calls the file. */
  readonly name: string;
}

/** A wildcard, a slash, an escaped character, or a set such as `[a-z]` or `[[:digit:]]`. */
const NOT_PLAIN = /[*?/]|\\.?|\[[!^]?\]?(?:\[:\w+:\]|\\.|[^\]])*\]?/;

/** Git has no braces and no `+(a|b)`. */
export const AS_IN_GIT = { ...AS_WRITTEN, nobrace: true, noext: true };

/**
 * Git matches nothing with a set that is never closed, and minimatch takes the square of its length to find that out.
 */
const OPEN_SET = /(?<!\\)\[[^\]]*$/;

/** One line in the syntax of `.gitignore`. */
export class IgnoreRule {
  readonly isNegated: boolean;
  /** Its runs of plain characters, in lower case. A path that lacks one of them cannot match. */
  private readonly plainParts: readonly string[];
  /** Compiling is what takes time, so it is done once, and only when a path has all the plain parts. */
  private matcher?: Minimatch;

  constructor(
    readonly line: string,
    private readonly ignoreCase: boolean,
  ) {
    this.isNegated = line.startsWith('!');
    // `[Tt]`, a letter in either case, is as good as plain.
    const folded = this.pattern.toLowerCase().replace(/\[([a-z])\1\]/g, '$1');
    this.plainParts = folded.split(NOT_PLAIN).filter(Boolean);
  }

  mayMatch(inLowerCase: string): boolean {
    return this.plainParts.every((part) => inLowerCase.includes(part));
  }

  /** Whether it names this very path, which is from the rule's folder. A folder's ends in a slash. */
  matches(path: string): boolean {
    if (this.line.endsWith('/') && !path.endsWith('/')) return false;
    const { pattern } = this;
    this.matcher ??= new Minimatch(pattern.includes('/') ? pattern.replace(/^\//, '') : `**/${pattern}`, {
      ...AS_IN_GIT,
      nocase: this.ignoreCase,
    });
    return this.matcher.match(path.replace(/\/$/, ''));
  }

  private get pattern(): string {
    return this.line.slice(Number(this.isNegated)).replace(/\/$/, '');
  }
}

/** The rules with the last line first, as that is the one that wins. `refuse` hears of those that are too long. */
export function parseRules(
  lines: readonly string[],
  ignoreCase: boolean,
  refuse?: (problem: string) => void,
): IgnoreRule[] {
  const written = [...new Set(lines.map(withoutTrailingSpace).reverse())].filter((line) => !/^(#|!?\/?$)/.test(line));
  const fitting = written.filter((line) => line.length <= MAX_GLOB_LENGTH);
  if (fitting.length < written.length) refuse?.(`has a rule of over ${MAX_GLOB_LENGTH} characters, which is left out`);
  return fitting
    .filter((line) => !OPEN_SET.test(line.slice(line.lastIndexOf(']') + 1)))
    .map((line) => new IgnoreRule(line, ignoreCase));
}

/** As in git, only spaces go, and one after a backslash stays. macOS's folder icon is `Icon` and a carriage return. */
function withoutTrailingSpace(line: string): string {
  let end = line.length;
  while (line[end - 1] === ' ') end--;
  return line.slice(0, line[end - 1] === '\\' ? end + 1 : end);
}

/** The rule that ignores this very path, if one does. The first list that has a match decides. */
export function whyIgnored(lists: readonly RuleList[], path: string): NotCounted | undefined {
  const inLowerCase = path.toLowerCase();
  for (const { rules, folder, name } of lists) {
    const rule = rules.find((each) => each.mayMatch(inLowerCase) && each.matches(path.slice(folder.length)));
    if (rule) return rule.isNegated ? undefined : { kind: 'gitignored', rule: rule.line, file: name };
  }
  return undefined;
}

/** The lists without the rules that would ignore this folder. */
export function sparing(lists: readonly RuleList[], path: string): RuleList[] {
  const inLowerCase = path.toLowerCase();
  return lists.map((list) => ({
    ...list,
    rules: list.rules.filter(
      (rule) => rule.isNegated || !rule.mayMatch(inLowerCase) || !rule.matches(path.slice(list.folder.length)),
    ),
  }));
}
