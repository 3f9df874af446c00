import type { Fingerprints } from '../lines/fingerprints';
import { sample } from '../lines/lineHistory';
import type { Copies, FileRef } from '../types';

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

// Content cannot tell copies from files that are alike by nature, such as one manifest per package. Names can.
const TRY_WORD =
  /\b(fix(ed|es)?|final|debug|try|retry|attempt|repro|again|temp|tmp|working|corrected|improved|updated|revised|patched|simplified|really)\b|. (new|old|copy|alt|simple|minimal|clean|backup|bak|last|latest|real|better|safe)( \d+)?$/;
const VERSIONED = /\b[vx] \d+\b|\b(test|script|check|run|probe|verify|scratch|solution)\b.* [1-9]\d?$/;
const NUMBERED = /[a-z] [1-9]\d?$/;
const DATA = /^(json\w*|ya?ml|toml|xml|csv|txt|md|html|svg|sql|snap|proto|graphql)$/;
const BY_NATURE = /(^|\/)(v?\d+[_.-][^/]*$|_*(migrat\w+|locales?|i18n|langs?|fixtures?|testdata|snapshots)_*\/)/i;

/** Files that are alike, in the order that they were written. */
interface Series extends Copies {
  /** How many of them are named like a try. */
  readonly tryNames: number;
  /** Shared by the whole series, which is one loop. */
  readonly loop: { id?: number };
}

/** Finds an agent that writes each try to a new file. */
export class CopyFinder {
  private newcomers: { file: FileRef; at: number; extension: string; lines: Set<number>; series: Series }[] = [];

  /** Takes a file's first write. Returns its series, if that looks like one try after another. */
  add(file: FileRef, fingerprints: Fingerprints | undefined, at: number, since: number): Series | undefined {
    if (!fingerprints?.text.length || BY_NATURE.test(file.inTree)) return undefined;
    const [, stem = '', extension = ''] = /([^/]*?)(?:\.(\w+))?$/.exec(file.inTree)!;
    const lines = new Set(sample(fingerprints, [{ start: 0, end: fingerprints.text.length }]));
    this.newcomers = this.newcomers.filter((other) => other.at >= since).slice(1 - MAX_NEWCOMERS);
    const like = this.newcomers.findLast(
      (other) =>
        at - other.at >= MIN_GAP_MS &&
        other.extension === extension &&
        other.file.tree.key === file.tree.key &&
        areAlike(lines, other.lines),
    );
    const before = like && this.newcomers.findLast(({ series }) => series.loop === like.series.loop)!;
    if (before && at - before.at < MIN_GAP_MS) return undefined;
    const { files = [], count = 0, tryNames = 0, startedAt = at, loop = {} } = before?.series ?? {};
    const series = {
      // The first file stays, as the loop's warning is throttled under its name.
      files: [...files.slice(0, 1), ...files.slice(1).slice(2 - MAX_NAMED), file],
      count: count + 1,
      tryNames: tryNames + Number(isNamedLikeTry(stem, extension, at - (before?.at ?? at))),
      startedAt,
      loop,
    };
    this.newcomers.push({ file, at, extension, lines, series });
    return series.count > 1 && 2 * series.tryNames >= series.count ? series : undefined;
  }
}

function isNamedLikeTry(stem: string, extension: string, gapMs: number): boolean {
  const words = (stem.match(/[A-Z]+(?![a-z])|[A-Z]?[a-z]+|\d+/g) ?? []).join(' ').toLowerCase();
  const isCounted = VERSIONED.test(words) || (NUMBERED.test(words) && gapMs >= MIN_NUMBERED_GAP_MS);
  return TRY_WORD.test(words) || (isCounted && !DATA.test(extension));
}

function areAlike(one: ReadonlySet<number>, other: ReadonlySet<number>): boolean {
  const shared = [...one].filter((line) => other.has(line)).length;
  return shared >= MIN_SHARED_LINES && shared >= ALIKE * Math.max(one.size, other.size);
}
