import { dirname, isAbsolute, join, resolve } from 'node:path';
import { minimatch } from 'minimatch';
import { MAX_GLOB_LENGTH } from '../../globs';
import { followed, statIfThere } from '../disk';
import { AS_IN_GIT } from '../ignore/rules';
import type { Environment, WatchLog } from '../types';
import { ParsedFiles } from './parsedFiles';
import type { Repository } from './repository';

/** One of the two kinds of line that matter here: `core.excludesFile`, or the path of another file to include. */
interface ConfigEntry {
  readonly isInclude: boolean;
  /** What `includeIf` asks. */
  readonly condition?: string;
  readonly path: string;
}

/** Files may include each other in a circle. */
const MAX_INCLUDES = 20;

/** Finds the user's global ignore file, by reading git's settings in the order that git does. */
export class GitConfig {
  private readonly files: ParsedFiles<ConfigEntry>;
  private readonly home: string;

  constructor(
    private readonly env: Environment,
    log: Pick<WatchLog, 'warn'>,
  ) {
    this.files = new ParsedFiles(parseConfig, log);
    // Git for Windows takes the home drive only if it is there, which a network drive may not be.
    const onDrive = env.HOMEDRIVE && env.HOMEPATH && env.HOMEDRIVE + env.HOMEPATH;
    this.home = env.HOME || (onDrive && statIfThere(onDrive) && onDrive) || env.USERPROFILE || '';
  }

  /** `top` is the top of the repository's working tree. */
  globalIgnoreFile({ gitDir, commonDir }: Repository, top: string): string {
    const { env, home } = this;
    const own = join(env.XDG_CONFIG_HOME || join(home, '.config'), 'git');
    let includesLeft = MAX_INCLUDES;
    const namedIn = (file: string): string[] =>
      this.files.entriesIn(followed(file)).flatMap(({ isInclude, condition, path }) => {
        if (!isInclude) return this.expanded(path);
        const applies = (condition === undefined || this.holds(condition, file, gitDir)) && includesLeft-- > 0;
        return applies ? namedIn(resolve(dirname(file), this.expanded(path))) : [];
      });
    const files = [
      env.GIT_CONFIG_SYSTEM || '/etc/gitconfig',
      ...(env.GIT_CONFIG_GLOBAL ? [env.GIT_CONFIG_GLOBAL] : [join(own, 'config'), join(home, '.gitconfig')]),
      join(commonDir, 'config'),
      join(gitDir, 'config.worktree'),
    ];
    return resolve(top, files.flatMap(namedIn).at(-1) ?? join(own, 'ignore'));
  }

  /** Of git's conditions, only that on where the repository lies is understood. */
  private holds(condition: string, file: string, gitDir: string): boolean {
    const [, anyCase, written] = /^gitdir(\/i)?:(.+)$/.exec(condition) ?? [];
    if (!written || written.length > MAX_GLOB_LENGTH) return false;
    const path = this.expanded(written).replace(/^\.(?=\/)/, () => dirname(file));
    const pattern = `${isAbsolute(path) ? '' : '**/'}${path}${path.endsWith('/') ? '**' : ''}`;
    // VS Code spells a drive letter in lower case, and people do not.
    const nocase = anyCase !== undefined || /^[a-z]:/i.test(gitDir);
    return minimatch(gitDir.replaceAll('\\', '/'), pattern.replaceAll('\\', '/'), { ...AS_IN_GIT, nocase });
  }

  private expanded(path: string): string {
    return path.replace(/^~(?=[/\\])/, () => this.home);
  }
}

function parseConfig(text: string): ConfigEntry[] {
  // A backslash continues a line, but not a comment, and not if it is itself escaped.
  const lines = text
    .replace(/^[ \t]*[#;].*|\\(\r?\n|.)/gm, (all, next?: string) => (next?.endsWith('\n') ? '' : all))
    .split('\n');
  let [section, condition]: (string | undefined)[] = [];
  return lines.flatMap((line) => {
    const header = /^\s*\[([\w.-]+)(?:\s+"([^"]*)")?\]/.exec(line);
    if (header) [section, condition] = [header[1]!.toLowerCase(), header[2]];
    // A value ends at a comment that is not within quotes.
    const setting = /^\s*([\w-]+)\s*=((?:"(?:\\.|[^"\\])*"|\\.|[^#;"\\])*)/.exec(line.slice(header?.[0].length));
    if (!setting) return [];
    const name = `${section}.${setting[1]!.toLowerCase()}`;
    const path = setting[2]!.trim().replace(/\\(.)|"/g, '$1');
    const isInclude = name === 'include.path' || name === 'includeif.path';
    return isInclude || name === 'core.excludesfile' ? { isInclude, condition, path } : [];
  });
}
