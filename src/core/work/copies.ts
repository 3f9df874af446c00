import type { FileRef } from '../basics/fileRef';
import type { AgentWrite } from '../basics/version';
import { sample } from '../lines/places';
import { isNamedLikeTry, versionInName, withoutNumber, wordsInName } from './kinds';

// Some agents write each try to a new file: `parser.py`, `parser_fixed.py`, `parser_v2.py`. No file is written twice,
// so no other rule sees that loop. This finds new files that share most of their lines, and joins them into a series.
// Many files are alike by nature, so at least half of a series must also be named like tries.

/** A new file is compared with this many of the latest new files. */
const MAX_NEWCOMERS = 32;

/** A series keeps the names of this many files, and only counts the others. */
const MAX_NAMED = 20;

/** Two files are alike if they share this much of their lines. In a script of five lines, two may differ. */
const ALIKE = 0.6;
const MIN_SHARED_LINES = 3;

/** An agent runs something between two tries, which takes at least this long. A generator writes its files faster. */
const MIN_GAP_MS = 2000;

/**
 * `Heading.tsx` and `Heading2.tsx` may be siblings, which are written one straight after the other. So a bare number
 * marks a try only after this long a pause.
 */
const MIN_NUMBERED_GAP_MS = 25_000;

/** Files that are alike by nature, such as migrations, translations and test fixtures, are left out by their path. */
const BY_NATURE = [
  /(^|\/)(\d+[_.-]|v\d+(\.\d|[\d_]*__))[^/]*$/i,
  /(^|\/)_*(migrat\w+|locales?|i18n|langs?|fixtures?|testdata|snapshots)_*\//i,
];

/** New files that are nearly the same. */
export interface Copies {
  /** The first file of the series and its latest ones. */
  readonly files: readonly FileRef[];
  readonly count: number;
  readonly startedAt: number;
}

/** Files that are alike, in the order that they were written. */
interface Series extends Copies {
  /** How many of them are named like a try. */
  readonly tryNames: number;
}

interface Newcomer {
  readonly file: FileRef;
  readonly at: number;
  readonly sha1: string;
  /** The hashes of its first lines. */
  readonly lines: ReadonlySet<number>;
}

/** Finds an agent that writes each try to a new file. */
export class CopyFinder {
  private newcomers: (Newcomer & { readonly series: Series })[] = [];

  /** Takes a file's first write. It returns the file's series, if that looks like one try after another. */
  add({ file, version, at, wasThere }: AgentWrite, since: number): Copies | undefined {
    const lineCount = version.lines?.text.length ?? 0;
    if (lineCount < MIN_SHARED_LINES || BY_NATURE.some((name) => name.test(file.inTree))) return undefined;
    const lines = new Set(sample(version.lines!, [{ start: 0, end: lineCount }]));
    const newcomer = { file, at, sha1: version.sha1, lines };
    this.newcomers = this.newcomers.filter((other) => other.at >= since).slice(1 - MAX_NEWCOMERS);
    const like = wasThere ? undefined : this.newcomers.findLast((other) => isCopyOf(other, newcomer));
    const before = like && this.newcomers.findLast(({ series }) => series.files[0] === like.series.files[0])!;
    if (before && at - before.at < MIN_GAP_MS) return undefined;
    const { files = [], count = 0, tryNames = 0, startedAt = at } = before?.series ?? {};
    const series = {
      // The first file stays, as the series is known by it.
      files: [...files.slice(0, 1), ...files.slice(1).slice(2 - MAX_NAMED), file],
      count: count + 1,
      tryNames: tryNames + Number(isNamedLikeNextTry(newcomer, before)),
      startedAt,
    };
    this.newcomers.push({ ...newcomer, series });
    return series.count > 1 && 2 * series.tryNames >= series.count ? series : undefined;
  }

  forget({ files }: Copies): void {
    this.newcomers = this.newcomers.filter(({ series }) => series.files[0] !== files[0]);
  }
}

const extensionOf = ({ inTree }: FileRef): string => /\.\w+$/.exec(inTree)?.[0] ?? '';

const isCopyOf = (older: Newcomer, newer: Newcomer): boolean =>
  newer.at - older.at >= MIN_GAP_MS &&
  older.file.tree.key === newer.file.tree.key &&
  extensionOf(older.file) === extensionOf(newer.file) &&
  areAlike(newer.lines, older.lines);

function isNamedLikeNextTry(
  { file, at, sha1 }: Newcomer,
  before: (Newcomer & { series: Series }) | undefined,
): boolean {
  if (isNamedLikeTry(file)) return true;
  if (!before) return false;
  // `deploy2.sh` after `deploy.sh` is a second try. `vec3.ts` after `vec2.ts` is a sibling.
  if (withoutNumber(file) === wordsInName(before.series.files[0]!)) return at - before.at >= MIN_NUMBERED_GAP_MS;
  // Outside source code, `landing-v1.html` and `landing-v2.html` are most often variants. They are tries only if they
  // are identical.
  const version = versionInName(file);
  return version !== undefined && version !== versionInName(before.file) && sha1 === before.sha1;
}

function areAlike(one: ReadonlySet<number>, other: ReadonlySet<number>): boolean {
  const shared = [...one].filter((line) => other.has(line)).length;
  return shared >= MIN_SHARED_LINES && shared >= ALIKE * Math.max(one.size, other.size);
}
