import { sample } from '../lines/places';
import type { AgentWrite } from '../version';
import { isNamedLikeTry } from '../work/kinds';
import type { FileRef } from './fileRef';

/** The new files that the next is compared with. */
const MAX_NEWCOMERS = 32;

/** More names than this tell no one anything. */
const MAX_NAMED = 20;

/** Files are alike if they share this much of their lines. In a script of five lines, two may differ. */
const ALIKE = 0.6;
const MIN_SHARED_LINES = 3;

/** Between two tries, something is run. A generator leaves no such time. */
const MIN_GAP_MS = 2000;

/** Headings, test cases and handlers are numbered too, but they follow each other with nothing run in between. */
const MIN_NUMBERED_GAP_MS = 25_000;

/** Content cannot tell copies from files that are alike by nature, such as migrations. */
const BY_NATURE = /(^|\/)(v?\d+[_.-][^/]*$|_*(migrat\w+|locales?|i18n|langs?|fixtures?|testdata|snapshots)_*\/)/i;

/** New files that are nearly the same. */
export interface Copies {
  /** The first and the latest few. */
  readonly files: readonly FileRef[];
  readonly count: number;
  readonly startedAt: number;
}

/** Files that are alike, in the order that they were written. */
interface Series extends Copies {
  /** How many of them are named like a try. */
  readonly tryNames: number;
}

/** Finds an agent that writes each try to a new file. */
export class CopyFinder {
  private newcomers: { file: FileRef; at: number; extension: string; lines: Set<number>; series: Series }[] = [];

  /** Takes a file's first write. Returns its series, if that looks like one try after another. */
  add({ file, version: { lines: fingerprints }, at, wasThere }: AgentWrite, since: number): Copies | undefined {
    if (!fingerprints || fingerprints.text.length < MIN_SHARED_LINES || BY_NATURE.test(file.inTree)) return undefined;
    const extension = /\.\w+$/.exec(file.inTree)?.[0] ?? '';
    const lines = new Set(sample(fingerprints, [{ start: 0, end: fingerprints.text.length }]));
    this.newcomers = this.newcomers.filter((other) => other.at >= since).slice(1 - MAX_NEWCOMERS);
    const like = this.newcomers.findLast(
      (other) =>
        !wasThere &&
        at - other.at >= MIN_GAP_MS &&
        other.extension === extension &&
        other.file.tree.key === file.tree.key &&
        areAlike(lines, other.lines),
    );
    const before = like && this.newcomers.findLast(({ series }) => series.files[0] === like.series.files[0])!;
    if (before && at - before.at < MIN_GAP_MS) return undefined;
    const { files = [], count = 0, tryNames = 0, startedAt = at } = before?.series ?? {};
    const series = {
      // The first file stays, as the series is known by it.
      files: [...files.slice(0, 1), ...files.slice(1).slice(2 - MAX_NAMED), file],
      count: count + 1,
      tryNames: tryNames + Number(isNamedLikeTry(file, at - (before?.at ?? at) >= MIN_NUMBERED_GAP_MS)),
      startedAt,
    };
    this.newcomers.push({ file, at, extension, lines, series });
    return series.count > 1 && 2 * series.tryNames >= series.count ? series : undefined;
  }

  forget({ files }: Copies): void {
    this.newcomers = this.newcomers.filter(({ series }) => series.files[0] !== files[0]);
  }
}

function areAlike(one: ReadonlySet<number>, other: ReadonlySet<number>): boolean {
  const shared = [...one].filter((line) => other.has(line)).length;
  return shared >= MIN_SHARED_LINES && shared >= ALIKE * Math.max(one.size, other.size);
}
