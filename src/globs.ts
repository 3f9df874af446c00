// These two are what minimatch is built on. With minimatch itself, the bundle would be over its size limit.
import { Matcher } from '@isaacs/nonrecursive-glob-match';
import { expand } from 'brace-expansion';

/** Any repository can ship globs in its settings. Braces multiply: twenty `{a,b}` groups stand for a million. */
export const GLOB_LIMITS = { length: 1024, expansion: 256, inAll: 1000 };

/** The globs that are cheap enough to use, and for the others a sentence that says why not. */
export function withinLimits(globs: readonly string[]): { kept: string[]; refusals: string[] } {
  const { length, expansion, inAll } = GLOB_LIMITS;
  const [kept, refusals]: [string[], string[]] = [[], []];
  let total = 0;
  for (const glob of globs) {
    const name = JSON.stringify(glob.length > 200 ? `${glob.slice(0, 200)}…` : glob);
    const count = glob.length > length ? 0 : expand(slashed(glob), { max: expansion + 1 }).length;
    // A refused glob has cost time too, so it counts toward the total.
    total += Math.max(1, count);
    if (total > inAll) {
      refusals.push(`${name} and the globs after it are left out, as there are more than ${inAll} patterns.`);
      break;
    }
    if (glob.length > length) refusals.push(`${name} is left out, as it is longer than ${length} characters.`);
    else if (count > expansion)
      refusals.push(`${name} is left out, as its braces give more than ${expansion} patterns.`);
    else kept.push(glob);
  }
  return { kept, refusals };
}

const ANY_FOLDERS = '**';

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
  const patterns = [...new Set([body, body.replaceAll('[', '[[]')])]
    .flatMap((pattern) => expand(anchored ? pattern : `**/${pattern}`))
    .map((pattern) =>
      pattern
        .split('/')
        .filter(Boolean)
        .map((part) => (part === '**' ? ANY_FOLDERS : new Matcher(part, { dot: true, nocase: ignoreCase }))),
    );
  const isFolder = glob.endsWith('/') || body.endsWith('/**');
  return (relative) => {
    const names = relative.normalize('NFC').split('/');
    return patterns.some((parts) => matchesStart(parts, isFolder ? names.slice(0, -1) : names));
  };
}

/** Whether the parts match the first names. The names after those lie in a folder that has matched. */
function matchesStart(parts: readonly (Matcher | typeof ANY_FOLDERS)[], names: readonly string[]): boolean {
  // The places in `names` that the parts so far can lead to, in rising order.
  let places = [0];
  for (const part of parts) {
    const [first] = places;
    if (first === undefined) return false;
    places =
      part === ANY_FOLDERS
        ? Array.from({ length: names.length + 1 - first }, (_, i) => first + i)
        : places.filter((place) => names[place] && part.test(names[place])).map((place) => place + 1);
  }
  return places.length > 0;
}

/** A glob for this very text. Braces, backslashes and space at either end have no escape, and become `?`. */
export function escapeGlob(text: string): string {
  return text.replace(/[?*()[]/g, '[$&]').replace(/[{}\\]|^\s|\s$/g, '?');
}
