import type { FileRef } from '../basics/fileRef';

// The core sees no text, and hashes cannot tell a new test from a new line in a log, or a new module from a scratch
// script. So these few things are told from a file's name.

/**
 * `data` is what both people and tools write, such as notes, settings and reports. Any other file that is no log is
 * `source`.
 */
export type FileKind = 'log' | 'data' | 'source';

const LOG = /\.(log|out|err|jsonl|ndjson)(\.\d+)?$|\b(log|output|results?)\.txt$|(^|\/)logs?\/[^/]*\.txt$/i;
const DATA =
  /\.(json\w*|ya?ml|toml|xml|[ct]sv|txt|mdx?|rst|html?|svg|snap|lock|sum|dat|info|tap|map|po|d\.[cm]?ts)$|(^|\/)\.?[^./]*$/i;

/**
 * Names that only tools give to files. `image-gen/` and `security-lock.tsx` are people's names, and many `.d.ts` files
 * are written by hand.
 */
const GENERATED_NAMES = [
  /(^|\/)[._]*generated_*\/|\.(gen|generated)\.\w+$/i,
  /\.(min\.(js|css)|(g|freezed)\.dart|(g|designer)\.cs|pb\.\w+)$|_pb2(_grpc)?\.pyi?$/i,
  /\.(lock|snap|pot|tsbuildinfo|(js|css)\.map)$|(^|\/)(go\.sum|package-lock\.json|pnpm-lock\.yaml|next-env\.d\.ts)$/i,
];

/** These patterns are for a name's words, as `wordsInName` gives them: "parser fixed", "report v 2", "check 3". */
const TRY_WORD =
  /\b(fix(ed|es)?|final|debug|try|retry|attempt|repro|again|temp|tmp|working|corrected|improved|updated|revised|patched|simplified|really)\b|. (new|old|copy|alt|simple|minimal|clean|backup|bak|last|latest|real|better|safe)( \d+)?$/;
const VERSION = /\b(?:v|ver|version|rev|revision|draft|take|iter|iteration) (\d+(?: \d+)*)/;
const RELEASE_OR_DATE = /\d+\.\d+\.\d+|20\d\d[-_.]?\d\d[-_.]?\d\d([-_T]\d+)*/g;
const COUNTED = /\b(test|script|check|run|probe|verify|scratch|solution) [1-9]\d?$/;

const SCRATCH_FOLDER = /(^|\/)[._]?(te?mp|scratch\w*|debug|playground|sandbox)\//i;
const SCRATCH_WORD = /^(check|verify|probe|scratch|inspect|diagnose|investigate|reproduce|dbg|quick|experiment)\b/;

const THROW_AWAY_FOLDER = /(^|\/)[._]?(tmp|scratch)\//i;
const THROW_AWAY_NAME = /^(scripts\/)?[._]?(te?mp|probe|scratch|repro|reproduce|dbg)[-_]?\d*\.\w+$/i;

export function kindOf(file: FileRef): FileKind {
  if (LOG.test(file.inTree)) return 'log';
  return DATA.test(file.inTree) || isNamedAsGenerated(file) ? 'data' : 'source';
}

export const isNamedAsGenerated = ({ inTree }: FileRef): boolean => GENERATED_NAMES.some((name) => name.test(inTree));

/**
 * The version in a name, which is "2" for `report_v2.md` or `v2-report.md`. `conv2d.py` has none. Nor does a date or a
 * release such as `v1.4.0` count.
 */
export function versionInName(file: FileRef): string | undefined {
  const name = file.inTree.replace(RELEASE_OR_DATE, '');
  return VERSION.exec(wordsInName({ ...file, inTree: name }))?.[1];
}

/** Whether the name sounds like one more try, as `parser_fixed.py` and `check2.sh` do. */
export function isNamedLikeTry(file: FileRef): boolean {
  const words = wordsInName(file);
  return TRY_WORD.test(words) || (kindOf(file) === 'source' && (VERSION.test(words) || COUNTED.test(words)));
}

/** The name of a numbered source file without its number, which is "deploy" for `deploy2.sh`. */
export const withoutNumber = (file: FileRef): string | undefined =>
  kindOf(file) === 'source' ? /^(.*[a-z]) [1-9]\d?$/.exec(wordsInName(file))?.[1] : undefined;

/**
 * Whether this is surely a script for asking questions, such as `tmp/ask.js` or `probe.js`. Guesses in such a script
 * are not counted, so the name must mean nothing else.
 */
export const isThrowAway = ({ inTree }: FileRef): boolean =>
  THROW_AWAY_FOLDER.test(inTree) || THROW_AWAY_NAME.test(inTree);

/**
 * Whether this may be a script for finding something out, or the numbered output of one run. Writing such a file is no
 * new work. Its own loops are still caught, so a looser guess will do than for `isThrowAway`.
 */
export function isScratch(file: FileRef, isNew: boolean): boolean {
  const [words, isAtTop] = [wordsInName(file), !file.inTree.includes('/')];
  // A project's own tests seldom lie at its top, so `test_x.py` there is taken for scratch.
  if (isThrowAway(file) || SCRATCH_FOLDER.test(file.inTree) || (isAtTop && words.startsWith('test '))) return true;
  // A file in a folder that is edited again, such as `src/retry.ts`, is a real module whatever its name.
  if (!isNew && !isAtTop) return false;
  return SCRATCH_WORD.test(words) || isNamedLikeTry(file) || (kindOf(file) !== 'source' && /\d$/.test(words));
}

/** The words of a file's name in lower case, which are "parser v 2" for `src/ParserV2.java`. */
export function wordsInName({ inTree }: FileRef): string {
  const stem = inTree.slice(inTree.lastIndexOf('/') + 1).replace(/\.\w+$/, '');
  return (stem.match(/[A-Z]+(?![a-z])|[A-Z]?[a-z]+|\d+/g) ?? []).join(' ').toLowerCase();
}
