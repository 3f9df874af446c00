import { braceExpand, Minimatch, type MinimatchOptions } from 'minimatch';

/** For a glob, and for a rule of git's. */
export const MAX_GLOB_LENGTH = 1024;

/** For a list with its braces written out. Any repository can ship one, and twenty `{a,b}` stand for a million. */
const LIMITS = { patterns: 1000, characters: 100_000 };

/** The globs that are cheap enough to use, and a sentence on each that cannot be used as it was meant. */
export function withinLimits(globs: readonly string[]): { kept: string[]; refusals: string[] } {
  const [kept, refusals]: [string[], string[]] = [[], []];
  const tooMany = `there would be more than ${LIMITS.patterns} patterns or ${LIMITS.characters} characters in all`;
  let { patterns, characters } = LIMITS;
  for (const typed of globs) {
    const name = JSON.stringify(typed.length > 200 ? `${typed.slice(0, 200)}…` : typed);
    if (patterns <= 0)
      return { kept, refusals: [...refusals, `${name} and the globs after it are left out, as ${tooMany}.`] };
    const isNegated = typed.trim().startsWith('!');
    if (isNegated)
      refusals.push(
        `${name} cannot make an exception to other globs. Its leading "!" is read as part of a file's name.`,
      );
    const glob = isNegated ? (isAnchored(slashed(typed)) ? './' : '**/') + typed.trim() : typed;
    const count =
      glob.length > MAX_GLOB_LENGTH ? 0 : braceExpand(slashed(glob), { braceExpandMax: patterns + 1 }).length;
    const fault =
      (glob.length > MAX_GLOB_LENGTH && `it is longer than ${MAX_GLOB_LENGTH} characters`) ||
      ((count > patterns || count * glob.length > characters) && tooMany) ||
      (!compiles(glob) && 'it cannot be read as a glob');
    if (fault) refusals.push(`${name} is left out, as ${fault}.`);
    else kept.push(glob);
    // A refused glob has cost time too, but it must leave room for the others.
    patterns -= Math.ceil(fault ? count / 4 : count) || 1;
    characters -= fault ? 0 : count * glob.length;
  }
  return { kept, refusals };
}

function compiles(glob: string): boolean {
  try {
    compileGlob(glob, false)('a/b');
    return true;
  } catch {
    return false;
  }
}

/** Paths come with `/` on every platform, and a leading `.`, `!` or `#` is part of a name. */
export const AS_WRITTEN: MinimatchOptions = {
  platform: 'linux',
  dot: true,
  nonegate: true,
  nocomment: true,
  optimizationLevel: 0,
};

const slashed = (typed: string): string => typed.trim().normalize('NFC').replaceAll('\\', '/');

const isAnchored = (glob: string): boolean => /\/./.test(glob);

/**
 * What a glob means in the workspace folder with these paths: itself, and the rest of it if it starts with the folder.
 */
export function meanings(typed: string, folderPaths: readonly string[], ignoreCase: boolean): string[] {
  const fold = (text: string): string => (ignoreCase ? text.toLowerCase() : text);
  const partsOf = (path: string): string[] => slashed(path).split('/').filter(Boolean);
  const parts = partsOf(typed);
  const isAbsolute = /^(\/|[a-z]:\/)/i.test(slashed(typed));
  const rests = [['${workspaceFolder}'], ...(isAbsolute ? folderPaths.map(partsOf) : [])].flatMap((root, i) => {
    const rest = parts.slice(root.length).join('/') || '**';
    // In a workspace at `/app`, the glob `/app` is for its folder `app`, and not for everything.
    const isOnlyTop = i > 0 && root.length < 2 && rest === '**';
    return !isOnlyTop && root.every((part, n) => fold(part) === fold(parts[n] ?? '')) ? rest : [];
  });
  return [typed, ...rests.map((rest) => `./${rest}${slashed(typed).endsWith('/') ? '/' : ''}`)];
}

/**
 * A test for workspace-relative paths, from a glob as people type it. As in `.gitignore`, a bare
 * name matches at any depth, a slash before the end anchors it, and a folder takes in all it holds.
 */
export function compileGlob(typed: string, ignoreCase: boolean): (relative: string) => boolean {
  const glob = slashed(typed);
  const body = glob.replace(/^(\.?\/)+/, '').replace(/\/+$/, '');
  // Route files such as `app/[id]/page.tsx` are pasted as they are, so brackets also match themselves.
  const matchers = [...new Set([body, body.replaceAll('[', '[[]')])]
    .flatMap((pattern) => braceExpand(isAnchored(glob) ? pattern : `**/${pattern}`))
    .filter(Boolean)
    .map((pattern) => `${pattern}/**`.replace(/^\/+/, ''))
    .map((pattern) => new Minimatch(pattern, { ...AS_WRITTEN, nobrace: true, nocase: ignoreCase }));
  const isFolder = glob.endsWith('/') || body.endsWith('/**');
  return (relative) => {
    // A file is matched as if it were a folder, so that one pattern serves for both.
    const folder = (isFolder ? relative.replace(/[^/]*$/, '') : relative.replace(/\/?$/, '/')).normalize('NFC');
    return matchers.some((matcher) => matcher.match(folder));
  };
}

/** A glob for this very text. Braces, backslashes and space at either end have no escape, and become `?`. */
export function escapeGlob(text: string): string {
  return text.replace(/[?*()[]/g, '[$&]').replace(/[{}\\]|^\s|\s$/g, '?');
}
