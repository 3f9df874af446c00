import { dirname, join, relative, sep } from 'node:path';
import ignore, { type Ignore } from 'ignore';
import { withoutByteOrderMark } from '../../core/version';
import { readIfThere } from '../disk';
import { briefly } from './briefly';
import type { Repository } from './repositories';

const MAX_FILE_BYTES = 256 * 1024;

/** A line that is a rule, and the first run of plain characters in it. */
const RULE = /^(?!#|\s*$)!?[*/]*([^*?[\\/\s]*).*/gm;

/** Applies `.gitignore` files and `.git/info/exclude` as git does. */
export class Gitignore {
  private readonly textOf = briefly(async (file) => {
    const contents = await readIfThere(file, MAX_FILE_BYTES);
    return contents ? Buffer.from(withoutByteOrderMark(contents.bytes)).toString() : '';
  });

  constructor(private readonly ignoreCase: boolean) {}

  /** Names the rule that ignores `path`, if any. Outside a repository, the workspace folder is the root. */
  async whyIgnored(
    path: string,
    isFolder: boolean,
    workspace: string,
    repository?: Repository,
  ): Promise<string | undefined> {
    const root = repository?.root ?? workspace;
    const fromRoot = (to: string): string => relative(root, to).replaceAll(sep, '/');
    const target = fromRoot(path);
    if (!ignore.isPathValid(target)) return undefined;

    const sources = repository ? [{ file: join(repository.commonDir, 'info', 'exclude'), folder: root }] : [];
    sources.push(...foldersDownTo(path, root).map((folder) => ({ file: join(folder, '.gitignore'), folder })));
    const texts = await Promise.all(sources.map(({ file }) => this.textOf(file)));

    const create = (): Ignore => ignore({ ignorecase: this.ignoreCase });
    const matcher = create();
    for (const [i, { file, folder }] of sources.entries()) {
      for (const line of rulesThatMayMatch(texts[i]!, target)) {
        const pattern = fromRootOf(fromRoot(folder), line);
        // Whoever opens an ignored folder as a workspace means to work in it.
        if (
          workspace.length > root.length &&
          create()
            .add(pattern)
            .ignores(`${fromRoot(workspace)}/`)
        )
          continue;
        matcher.add({ pattern, mark: `${line.trim()} in ${fromRoot(file)}` });
      }
    }
    const { ignored, rule } = matcher.test(isFolder ? `${target}/` : target);
    return ignored ? `ignored by ${rule?.mark}` : undefined;
  }
}

function foldersDownTo(path: string, root: string): string[] {
  const folder = dirname(path);
  return folder.length <= root.length ? [folder] : [...foldersDownTo(folder, root), folder];
}

/** Compiling a few hundred rules takes 20 ms. Those whose plain part is not in the path can be spared. */
function rulesThatMayMatch(text: string, target: string): string[] {
  const folded = target.toLowerCase();
  return [...text.matchAll(RULE)].filter(([, plain]) => folded.includes(plain!.toLowerCase())).map(([line]) => line);
}

/** Restates a rule of `folder` as one of the root. In one list, deeper rules then win as they do in git. */
function fromRootOf(folder: string, line: string): string {
  if (!folder) return line;
  const negation = line.startsWith('!') ? '!' : '';
  const pattern = line.slice(negation.length);
  const anchored = /\/./.test(pattern.trimEnd());
  return `${negation}/${folder.replace(/[\\*?[]/g, '\\$&')}/${anchored ? pattern.replace(/^\//, '') : `**/${pattern}`}`;
}
