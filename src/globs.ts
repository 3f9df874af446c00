import { braceExpand, Minimatch, type MinimatchOptions } from 'minimatch';

/** Any repository can ship globs in its settings. Braces multiply: twenty `{a,b}` groups stand for a million. */
export const GLOB_LIMITS = { length: 1024, expansion: 256, inAll: 1000, lengthInAll: 100_000 };

/** The globs that are cheap enough to use, and a sentence on each that cannot be used as it was meant. */
export function withinLimits(globs: readonly string[]): { kept: string[]; refusals: string[] } {
  const { length, expansion, inAll, lengthInAll } = GLOB_LIMITS;
  const [kept, refusals]: [string[], string[]] = [[], []];
  let [total, totalLength] = [0, 0];
  for (const typed of globs) {
    const name = JSON.stringify(typed.length > 200 ? `${typed.slice(0, 200)}…` : typed);
    const isNegated = typed.trim().startsWith('!');
    if (isNegated)
      refusals.push(`${name} takes nothing back, as a leading "!" is not supported. It is read as part of a name.`);
    const glob = isNegated ? (isAnchored(slashed(typed)) ? './' : '**/') + typed.trim() : typed;
    const count = glob.length > length ? 0 : braceExpand(slashed(glob), { braceExpandMax: expansion + 1 }).length;
    // A refused glob has cost time too, so it counts toward the total.
    total += Math.max(1, count);
    if (total > inAll) {
      refusals.push(`${name} and the globs after it are left out, as there are more than ${inAll} patterns.`);
      break;
    }
    if (glob.length > length) refusals.push(`${name} is left out, as it is longer than ${length} characters.`);
    else if (count > expansion)
      refusals.push(`${name} is left out, as its braces give more than ${expansion} patterns.`);
    else if (totalLength + count * glob.length > lengthInAll)
      refusals.push(`${name} is left out, as the patterns have more than ${lengthInAll} characters in all.`);
    else if (!compiles(glob)) refusals.push(`${name} is left out, as it cannot be read as a glob.`);
    else {
      kept.push(glob);
      totalLength += count * glob.length;
    }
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

/** What a glob means in the workspace folder with these paths: itself, and the rest of it if it starts with the folder. */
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
