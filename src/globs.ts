import { Minimatch } from 'minimatch';

const OPTIONS = { dot: true, nocomment: true, nonegate: true, windowsPathsNoEscape: true };

/**
 * A test for workspace-relative paths, from a glob as people type it. As in `.gitignore`, a bare
 * name matches at any depth, a slash before the end anchors it, and a folder takes in all it holds.
 */
export function compileGlob(typed: string, ignoreCase: boolean): (relative: string) => boolean {
  const slashed = typed.trim().normalize('NFC').replaceAll('\\', '/');
  const body = slashed.replace(/^(\.?\/)+/, '').replace(/\/+$/, '');
  const anchored = /\/./.test(slashed);
  // Route files such as `app/[id]/page.tsx` are pasted as they are, so brackets also match themselves.
  const patterns = [...new Set([body, body.replaceAll('[', '[[]')])]
    .map((pattern) => (anchored ? pattern : `**/${pattern}`))
    .flatMap((pattern) => (slashed.endsWith('/') ? [`${pattern}/**`] : [pattern, `${pattern}/**`]))
    .map((pattern) => new Minimatch(pattern, { ...OPTIONS, nocase: ignoreCase }));
  return (relative) => patterns.some((pattern) => pattern.match(relative.normalize('NFC')));
}

/** A glob for this very text. Braces, backslashes and space at either end have no escape, and become `?`. */
export function escapeGlob(text: string): string {
  return text.replace(/[?*()[]/g, '[$&]').replace(/[{}\\]|^\s|\s$/g, '?');
}
