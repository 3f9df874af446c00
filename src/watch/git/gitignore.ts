import { dirname, join, relative, sep } from 'node:path';
import ignore, { type Ignore } from 'ignore';
import { BoundedMap } from '../../boundedMap';
import { withoutByteOrderMark } from '../../core/version';
import { readIfThere } from '../disk';
import { briefly } from './briefly';
import type { Repository } from './repositories';

/** An ignore file: its name and its folder, both from the repository's root, and its text. */
type Source = [name: string, folder: string, text: string];

const MAX_FILE_BYTES = 256 * 1024;
const MAX_MATCHERS = 32;

/** `ignore` remembers every path that it is asked about, so a matcher is replaced after this many. */
const MAX_USES = 1000;

/** Applies `.gitignore` files and `.git/info/exclude` as git does. */
export class Gitignore {
  private readonly matchers = new BoundedMap<string, { matcher: Ignore; uses: number }>(MAX_MATCHERS);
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

    const files: [path: string, folder: string][] = [];
    for (let folder = dirname(path); ; folder = dirname(folder)) {
      files.unshift([join(folder, '.gitignore'), folder]);
      if (folder.length <= root.length) break;
    }
    if (repository) files.unshift([join(repository.commonDir, 'info', 'exclude'), root]);
    const sources = await Promise.all(
      files.map(async ([file, folder]): Promise<Source> => [fromRoot(file), fromRoot(folder), await this.textOf(file)]),
    );

    const workspaceBelowRoot = workspace.length > root.length ? `${fromRoot(workspace)}/` : undefined;
    const matcher = this.matcherFor(
      sources.filter(([, , text]) => text),
      workspaceBelowRoot,
    );
    const { ignored, rule } = matcher.test(isFolder ? `${target}/` : target);
    return ignored ? `ignored by ${rule?.mark}` : undefined;
  }

  private matcherFor(sources: readonly Source[], workspace: string | undefined): Ignore {
    const key = JSON.stringify([sources, workspace]);
    const known = this.matchers.get(key);
    if (known && ++known.uses < MAX_USES) return known.matcher;
    const create = (): Ignore => ignore({ ignorecase: this.ignoreCase });
    const matcher = create();
    for (const [name, folder, text] of sources) {
      for (const line of text.split(/\r?\n/)) {
        if (!line.trim() || line.startsWith('#')) continue;
        const pattern = fromRootOf(folder, line);
        // Whoever opens an ignored folder as a workspace means to work in it.
        if (workspace && create().add(pattern).ignores(workspace)) continue;
        matcher.add({ pattern, mark: `${line.trim()} in ${name}` });
      }
    }
    this.matchers.set(key, { matcher, uses: 0 });
    return matcher;
  }
}

/** Restates a rule of `folder` as one of the root. In one list, deeper rules then win as they do in git. */
function fromRootOf(folder: string, line: string): string {
  if (!folder) return line;
  const negation = line.startsWith('!') ? '!' : '';
  const pattern = line.slice(negation.length);
  const anchored = /\/./.test(pattern.trimEnd());
  return `${negation}/${folder.replace(/[\\*?[]/g, '\\$&')}/${anchored ? pattern.replace(/^\//, '') : `**/${pattern}`}`;
}
