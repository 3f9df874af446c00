import { braceExpand, Minimatch, type MinimatchOptions } from 'minimatch';

/** Any repository can ship globs in its settings. Braces multiply: twenty `{a,b}` groups stand for a million. */
export const GLOB_LIMITS = { length: 1024, expansion: 256, inAll: 1000, lengthInAll: 100_000 };

/** The globs that are cheap enough to use, and for the others a sentence that says why not. */
export function withinLimits(globs: readonly string[]): { kept: string[]; refusals: string[] } {
  const { length, expansion, inAll, lengthInAll } = GLOB_LIMITS;
  const [kept, refusals]: [string[], string[]] = [[], []];
  let [total, totalLength] = [0, 0];
  for (const glob of globs) {
    const name = JSON.stringify(glob.length > 200 ? `${glob.slice(0, 200)}…` : glob);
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

/**
 * A test for workspace-relative paths, from a glob as people type it. As in `.gitignore`, a bare
 * name matches at any depth, a slash before the end anchors it, and a folder takes in all it holds.
 */
export function compileGlob(typed: string, ignoreCase: boolean): (relative: string) => boolean {
  const glob = slashed(typed);
  const body = glob.replace(/^(\.?\/)+/, '').replace(/\/+$/, '');
  const anchored = /\/./.test(glob);
  // Route files such as `app/[id]/page.tsx` are pasted as they are, so brackets also match themselves.
  const matchers = [...new Set([body, body.replaceAll('[', '[[]')])]
    .flatMap((pattern) => braceExpand(anchored ? pattern : `**/${pattern}`))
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
