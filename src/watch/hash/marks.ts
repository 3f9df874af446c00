// What hashes cannot show has to be found while the text is still at hand.

const PRINTS = [
  // Through an object: console.log, logger.debug, self._log.info, fmt.Println, System.err.println, sys.stderr.write.
  /(?:(?:self|this|Rails)\.)?_?(?:console|s?log|logg(?:er|ing)|Log(?:ger)?|LOG(?:GER)?)(?:\.|::|->)(?:[Ll]og|[Dd]ebug|[Ii]nfo|[Ww]arn|[Ee]rror|[Tt]race|Print|exception|dir|table|[deivw]\b)/,
  /(?:fmt\.F?[Pp]rint|t\.Log|System\.(?:out|err)\.print|(?:Console|Debug)\.Write|IO\.(?:puts|inspect))/,
  /(?:(?:sys|process)\.std(?:out|err)\.write|(?:std::)?c(?:out|err) *<<|fprintf\(std(?:out|err))/,
  // A function or a macro.
  /(?:[ep]?print(?:f|ln|_r)?|debugPrint|var_dump|error_log|NSLog|log|dbg|debug|info|warn|trace)!?\(/,
  // A command. One that is sent to a file or down a pipe does more than print.
  /(?:echo|puts|pp|printf?|Write-(?:Host|Output|Debug|Verbose)) (?!=)[^>|\r\n]*$/,
].map(({ source }) => source);

/** It takes along the lines that are indented further, which hold the rest of its arguments. */
const PRINT = new RegExp(`([ \\t]*)(?:${PRINTS.join('|')}).*(?:(?:\\r\\n?|\\n)\\1[ \\t].*){0,20}`, 'my');

/** 1 for each line that only prints or logs. `offsets` are where the lines begin. */
export function findPrints(text: string, offsets: Int32Array, comments: Uint8Array): Uint8Array {
  const prints = new Uint8Array(offsets.length);
  let end = 0;
  for (let line = 0; line < offsets.length; line++) {
    if (comments[line]) continue;
    PRINT.lastIndex = offsets[line]!;
    if (offsets[line]! >= end && PRINT.test(text)) end = PRINT.lastIndex;
    if (offsets[line]! < end) prints[line] = 1;
  }
  return prints;
}

export const countConflicts = (text: string): number =>
  text.includes('<<<<<<< ') ? (text.match(/^<{7,} /gm)?.length ?? 0) : 0;
