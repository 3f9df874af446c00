import type { FileRef } from '../files/fileRef';

// Content cannot tell a new test from a new line in a log, or a new module from a scratch script. Names can.

/** `data` is what people and tools both write: notes, settings, reports. Source is all that is left. */
export type FileKind = 'log' | 'data' | 'source';

const LOG = /\.(log|out|err|jsonl|ndjson)(\.\d+)?$|\b(log|output|results?)\.txt$|(^|\/)logs?\/[^/]*\.txt$/i;
const DATA =
  /\.(json\w*|ya?ml|toml|xml|[ct]sv|txt|mdx?|rst|html?|svg|snap|lock|sum|dat|info|tap|map|tsbuildinfo)$|(^|\/)\.?[^./]*$/i;
const GENERATED = [
  /(\b|_)(generated|autogen|gen)(\b|_)/i,
  /\.(d\.[cm]?ts|pot?|(g|min|designer|freezed|pb)\.[\w.]+)$|_pb2?(_grpc)?\.\w+$/i,
  /\.(lock|sum|snap|map|tsbuildinfo)$|[.-]lock\.\w+$/i,
];

const TRY_WORD =
  /\b(fix(ed|es)?|final|debug|try|retry|attempt|repro|again|temp|tmp|working|corrected|improved|updated|revised|patched|simplified|really)\b|. (new|old|copy|alt|simple|minimal|clean|backup|bak|last|latest|real|better|safe)( \d+)?$/;
const VERSION = /(?:\b(?:v|ver|version|rev|revision|draft|take|iter|iteration)|[a-z]{3}v) (\d+(?: \d+)*)/;
const RELEASE_OR_DATE = /\d+\.\d+\.\d+|20\d\d[-_.]?\d\d[-_.]?\d\d([-_T]\d+)*/g;
const COUNTED = /\bx \d+\b|\b(test|script|check|run|probe|verify|scratch|solution)\b.* [1-9]\d?$/;
const NUMBERED = /[a-z] [1-9]\d?$/;

const SCRATCH_FOLDER = /(^|\/)[._]?(te?mp|scratch\w*|debug|playground|sandbox)\//i;
const SCRATCH_WORD = /^(check|verify|probe|scratch|inspect|diagnose|investigate|reproduce|dbg|quick|experiment)\b/;
const THROW_AWAY_WORD = /^(te?mp|probe|scratch|repro|reproduce|dbg|(check|verify|inspect|debug|quick) \w+)\b/;

export function kindOf(file: FileRef): FileKind {
  if (LOG.test(file.inTree)) return 'log';
  return DATA.test(file.inTree) || isNamedAsGenerated(file) ? 'data' : 'source';
}

export const isNamedAsGenerated = ({ inTree }: FileRef): boolean => GENERATED.some((name) => name.test(inTree));

/** "2" for `report_v2.md`, `v2-report.md` or `reportv2.md`. A release such as `v1.4.0` is none, nor is a date. */
export function versionInName(file: FileRef): string | undefined {
  const name = file.inTree.replace(RELEASE_OR_DATE, '');
  return VERSION.exec(wordsOf({ ...file, inTree: name }))?.[1];
}

/** Such as `parser_fixed.py` or `check2.sh`. A bare number counts only if the caller has another reason. */
export function isNamedLikeTry(file: FileRef, countsNumber: boolean): boolean {
  const words = wordsOf(file);
  const isCounted = VERSION.test(words) || COUNTED.test(words) || (countsNumber && NUMBERED.test(words));
  return TRY_WORD.test(words) || (isCounted && kindOf(file) === 'source');
}

/** A script that is there to ask questions. Its tries go uncounted, so this takes a surer name than `isScratch`. */
export function isThrowAway(file: FileRef): boolean {
  const isLoose = /^(scripts\/)?[^/]*$/.test(file.inTree);
  return (
    /^[._]?(te?mp|scratch\w*)\/|\/[._]?(tmp|scratch)\//i.test(file.inTree) ||
    (isLoose && THROW_AWAY_WORD.test(wordsOf(file)))
  );
}

/** A script to find something out, or the numbered output of one run. A project's own tests seldom lie at its top. */
export function isScratch(file: FileRef, isNew: boolean): boolean {
  const [words, isAtTop] = [wordsOf(file), !file.inTree.includes('/')];
  if (SCRATCH_FOLDER.test(file.inTree) || (isAtTop && words.startsWith('test '))) return true;
  // A module that is built up, such as `src/retry.ts`, is none whatever its name.
  if (!isNew && !isAtTop) return false;
  return SCRATCH_WORD.test(words) || isNamedLikeTry(file, false) || (kindOf(file) !== 'source' && /\d$/.test(words));
}

/** "parser v 2" for `src/ParserV2.java`. */
function wordsOf({ inTree }: FileRef): string {
  const stem = inTree.slice(inTree.lastIndexOf('/') + 1).replace(/\.\w+$/, '');
  return (stem.match(/[A-Z]+(?![a-z])|[A-Z]?[a-z]+|\d+/g) ?? []).join(' ').toLowerCase();
}
