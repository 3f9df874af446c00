import ignore, { type Ignore } from 'ignore';

/** One line in the syntax of `.gitignore`. */
export interface Rule {
  /** Its runs of plain characters, in lower case. A path that lacks one of them cannot match. */
  readonly plainParts: readonly string[];
  /** Compiling is what takes time, so it is done once, and only when a path has all the plain parts. */
  compiled(): Ignore;
}

const NOT_PLAIN = /^!|\\.?|\[.*\]|[*?/\s]/;

/** `folder` is where the lines apply: empty, or a path from the root that ends in a slash. */
export function parseRules(
  lines: readonly string[],
  folder: string,
  ignorecase: boolean,
  describe: (line: string) => string,
): Rule[] {
  return lines
    .filter((line) => line.trim() && !line.startsWith('#'))
    .map((line) => {
      let compiled: Ignore | undefined;
      return {
        plainParts: line.toLowerCase().split(NOT_PLAIN).filter(Boolean),
        compiled: () =>
          (compiled ??= ignore({ ignorecase }).add({ pattern: fromRoot(folder, line), mark: describe(line.trim()) })),
      };
    });
}

/** Describes the rule that ignores `path`, if one does. A rule that ignores the folder `spared` does not count. */
export function whyMatched(lists: readonly (readonly Rule[])[], path: string, spared = ''): string | undefined {
  const folded = path.toLowerCase();
  const isInPath = (part: string): boolean => folded.includes(part);
  const candidates: Ignore[] = [];
  for (const rules of lists) {
    for (const rule of rules) {
      if (rule.plainParts.every(isInPath) && !(spared && rule.compiled().ignores(spared)))
        candidates.push(rule.compiled());
    }
  }
  // A matcher remembers every path that it is asked about, so each question gets a new one.
  return candidates.length > 0 ? ignore({ allowRelativePaths: true }).add(candidates).test(path).rule?.mark : undefined;
}

/** Restates a rule of `folder` as one of the root. In one list, deeper rules then win as they do in git. */
function fromRoot(folder: string, line: string): string {
  if (!folder) return line;
  const negation = line.startsWith('!') ? '!' : '';
  const pattern = line.slice(negation.length);
  const anchored = /\/./.test(pattern.trimEnd());
  return `${negation}/${folder.replace(/[\\*?[]/g, '\\$&')}${anchored ? pattern.replace(/^\//, '') : `**/${pattern}`}`;
}
