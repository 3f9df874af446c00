import { Detector } from '../../src/core/detector';
import { toVersion } from '../../src/watch/hash/version';
import { fileAt, range, settingsWith } from '../support/core';

/** Each gives line `i` of `count` in the `n`-th version of a file. */
const EDITS = {
  'one line': (i, n, count) => (i === count >> 1 ? n : 0),
  '40 scattered lines': (i, n, count) => (i % Math.ceil(count / 40) === 0 ? n : 0),
  '120 scattered lines': (i, n, count) => (i % Math.ceil(count / 120) === 0 ? n : 0),
  'all lines moved': (i, n, count) => 64 * (((i * (2 * n + 1)) % count) - i),
  'every other line': (i, n) => (i % 2 ? n : 0),
  'every line': (_i, n) => n,
};

/** Ordinary code, the shortest lines that still get fingerprints in a megabyte, and none at all. */
const LINE_BYTES = [40, 17, 4];

const WRITES = 25;

/** The dearest kind of write to a file of this size: hashing and the core, the median of each kind. */
export function worstWrite(bytes) {
  const shapes = [...LINE_BYTES.map((width) => [width, '\n']), [17, ',']];
  const cases = shapes.flatMap(([width, between]) =>
    Object.entries(EDITS).map(([edit, versionOf]) => {
      const count = Math.floor(bytes / width);
      const line = (i, n) =>
        (i * 64 + versionOf(i, n, count))
          .toString(36)
          .slice(1 - width)
          .padEnd(width - 1, ' = call(row.id, 12)');
      const versions = range(WRITES).map((n) =>
        Buffer.from(
          range(count)
            .map((i) => line(i, n + 1))
            .join(between),
        ),
      );
      const name = `${edit}, ${between === ',' ? 'all in one line' : `${width}-byte lines`}`;
      return { name, ms: Math.min(...range(3).map(() => medianMs(versions))) };
    }),
  );
  return cases.reduce((worst, each) => (each.ms > worst.ms ? each : worst));
}

function medianMs(versions) {
  const detector = new Detector(settingsWith());
  const times = versions.map((content, n) => {
    const [at, startedAt] = [n * 5000, performance.now()];
    detector.apply({ kind: 'write', file: fileAt('a'), version: toVersion(content, 1), mtimeMs: at, at }, at);
    return performance.now() - startedAt;
  });
  return times.sort((a, b) => a - b)[times.length >> 1];
}
