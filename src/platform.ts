/** The few facts about a system that no look at its disk can show. */
export type Platform = ReturnType<typeof platformOf>;

// eslint-disable-next-line @typescript-eslint/explicit-function-return-type -- `Platform` is derived from this.
export function platformOf(name: NodeJS.Platform) {
  // As Windows and macOS do, unless a volume was set up otherwise.
  const ignoreCase = name === 'win32' || name === 'darwin';
  const slashed = (path: string): string => (name === 'win32' ? path.replaceAll('\\', '/') : path);
  return {
    ignoreCase,
    slashed,
    /** The one spelling of a path. macOS also takes the composed and the decomposed form of an accent for one. */
    keyOf: (path: string): string => {
      const composed = name === 'darwin' ? path.normalize('NFC') : slashed(path);
      return ignoreCase ? composed.toLowerCase() : composed;
    },
    /** A watched folder gives exactly one event for each file that is renamed into it. */
    hasExactEvents: name === 'linux',
    /** A folder cannot be renamed while one within it is watched. */
    pinsWatchedFolders: name === 'win32',
    /** VS Code's watcher loses the nested folders of a `mkdir -p`. */
    losesNewFolders: name === 'linux',
  };
}
