import { STRING, type Statement } from './statement';

// A call or a command is a print if its name says that it prints or logs, and nothing sends its text elsewhere.

const anyOf = (...patterns: (RegExp | string)[]): string =>
  `(?:${patterns.map((pattern) => (typeof pattern === 'string' ? pattern : pattern.source)).join('|')})`;
const names = (...patterns: (RegExp | string)[]): RegExp => new RegExp(`^[#$_]*${anyOf(...patterns)}!?$`, 'i');

/** Levels that mean a log on any object, and those that mean one only on a logger: `parser.error()` is none. */
const LEVEL = anyOf(/debug|dbg|info|warn|warning|trace|verbose/);
const GRAVE = anyOf(/err|error|fatal|crit|critical|exception|panic|severe|notice|success|information|fine(?:r|st)?/);

/** As in `Debugf`, `Infow`, `InfoContext` and `warn_once`. */
const VARIANT = '_?(?:[fw]|(?<=info|error)s|ln|context|ctx|once|format)?';

/** Names that say so by themselves. Those of the first two kinds are also commands, whose text needs no quotes. */
const COMMANDS = names(/@?echo|e?puts|[@e]?print(?:f|ln|fn|_endline|_string|_int)?|putStr(?:Ln)?|pp|prn|@show/);
const POWERSHELL_AND_MAKE = names(/Write-(?:Host|Output|Debug|Verbose|Warning|Error|Information)|\((?:info|warning)/);
const PRINTS = names(
  /(?:[cpr]|d(?!printf)|debug_?|pretty_?)?print(?:ln|f|k|errln|_r|_exc|_exception|_?stack(?:trace)?)?/,
  /put_line|putchar|s?echo|var_(?:dump|export)|dd|ic|disp|perror|error(?=!)/,
  /(?:log|print|debug)_?(?:msg|message|line)/,
  `(?![gs]et|b)(?:[a-z]{0,3}|console|${LEVEL}|${GRAVE})_?log(?:[deivwf]|_\\d)?`,
  `(?:[a-z]*log_?|print_?|pr_|q)(?:${LEVEL}|${GRAVE})`,
  LEVEL + VARIANT,
);

/** These say so only with a text among their arguments: `logStep(2, "done")` logs, and `logs(run)` need not. */
const PRINTS_TEXT = names(
  /(?:log(?!_?(?:in(?!f)|out|on|path|file|dir|level)|ic|o|g)|(?:output)?debug(?!_?assert))\w*/,
  `(?!(?:[gs]et|add|read|open|load|parse|assert|expect|check|enable|with|test|run)_)\\w+_(?:log|${LEVEL})(?:_print|_stream)?`,
  `@${LEVEL}`,
);

/** These say so only if the text comes first, where others of their kind take what to write to. */
const PRINTS_FIRST_TEXT = names(
  /(?:print(?!er)|echo)\w*|\w*(?<!s|finger|blue|foot)print(?:f|ln)?/,
  /p|say|message|notice|cat|carp|logger|display|writeln|writeLines/,
);

/** A path that leads to a logger, and the names that log only there. */
const LOGGER =
  /(?<!dia|cata|ana|back|change|b)log(?!_?in|ic|o)|consol[ea]\b|\blg?\.|timber|tracing|sugar|winston|pino/i;
const LOGS = names(anyOf(GRAVE, /[deivw]|wtf|silly|http|msg|send|dir|table|group|groupEnd|time|timeEnd/) + VARIANT);

/** Names that mean printing only in this company, or alone. */
const IDIOMS = /^(?:IO\.inspect|io[.:](?:write|format|fwrite)|tqdm\.write|spew\.Dump|dump)$/;

/** These write to whatever they are called on or given. */
const WRITES = names(
  /[vfdh]{1,2}(?:print(?:f|ln)?|puts|putStrLn)|f?write(?:ln|line|string|_all)?(?:a?sync)?|f?flush|f?putc|format/,
);
const TERMINAL = /std_?(?:out|err)|standard(?:out|err)|\bSystem\.(?:out|err)|\b(?:Console|Debug|Trace)[.\]]|^[12],/i;

/** What prints with `<<`. */
const STREAMS = names(/w?c(?:out|err|log)|errs|outs|dbgs|std(?:out|err)|qc?(?:debug|info|warning|critical)/);
const LOG_MACRO = /^[A-Z_]*LOG/;

/** Objects whose `print` does not reach the terminal, or whose `log` is a logarithm. */
const OTHER_OBJECT =
  /(?:\b(?:[fw]|f[hp]|[bp]w|ps|sb|os|out|output|res|resp|response|client|conn|csv|html|page|report|window|math|np|numpy|torch)|file|writer|buf|buffer|builder|stream|socket)\W{1,4}$/i;

/** Where a print is sent: Python's `file=` and `>>`, the shell's `printf -v`, and Perl's handles. */
const TARGET = /\bfile ?=[^,]*|^(?:>>[^,]*|-v |\{ ?[$*][^}]*|(?!KERN_|STATUS)(?:[A-Z_]+|\$\w+)(?= +["$@(]))/;

/** A switch such as `app.debug(true)`, an expression that goes on, or what a type declares. */
const NO_MESSAGE = /^(?:true|false|String)$|^(?:if|or|and) |^\w+:? (?:[Ss]tring|\.\.\.)/;

const STRINGS = new RegExp(STRING, 'g');

export function isPrint(statement: Statement): boolean {
  const { path, name, form } = statement;
  if (form === 'stream') return STREAMS.test(name) || LOG_MACRO.test(name);
  // What a text says is no part of the shape.
  const given = statement.given.replace(STRINGS, '""');
  if (WRITES.test(name) && writesToTerminal(path, name, given)) return true;
  if (LOGS.test(name) && LOGGER.test(path)) return true;
  if (isSentElsewhere(path, name, given) || NO_MESSAGE.test(given)) return false;
  if (form === 'command' && path === '') return isPrintCommand(name, given);
  if (form === 'command' && given === '') return COMMANDS.test(name);
  return isNamedSo(name, given) || IDIOMS.test(path + name);
}

/** `file.write(stdout)` writes what the terminal showed, and not to it. */
function writesToTerminal(path: string, name: string, given: string): boolean {
  if (TERMINAL.test(path)) return true;
  if (!given.includes(',')) return !/^write|format/i.test(name) && TERMINAL.test(given);
  return TERMINAL.test(/^f?put|^fwrite/.test(name) ? given : given.slice(0, given.indexOf(',') + 1));
}

function isSentElsewhere(path: string, name: string, given: string): boolean {
  // Ruby's `puts` on a variable is how a file is written.
  const isOnOther = OTHER_OBJECT.test(path) || (name === 'puts' && /^(?!self\.)@?[a-z]/.test(path));
  const target = isOnOther ? path : TARGET.exec(given)?.[0];
  return target !== undefined && !TERMINAL.test(target);
}

const isNamedSo = (name: string, given: string): boolean =>
  PRINTS.test(name) ||
  COMMANDS.test(name) ||
  POWERSHELL_AND_MAKE.test(name) ||
  (given.includes('""') && PRINTS_TEXT.test(name)) ||
  (/^(?:[fL$@]|STATUS )?""/.test(given) && PRINTS_FIRST_TEXT.test(name));

/** A sentence and a declaration have a command's shape too: "Print the report", `debug bool`, `p *Node`. */
function isPrintCommand(name: string, given: string): boolean {
  if (POWERSHELL_AND_MAKE.test(name) || (COMMANDS.test(name) && !/^[A-Z][a-z]/.test(name))) return true;
  if (/^(?:p|ap|warn)$/.test(name) && /^[a-z@:]\S*(?:, |$)/.test(given)) return true;
  return name !== 'cat' && /^(?:\d )?(?:""|\$)/.test(given) && isNamedSo(name, given);
}

/** Each name above, or the path to it, holds one of these. */
const STEM = anyOf(
  /print|put[sc_]|echo|log|debug|dbg|info|warn|trac|verbose|dump|var_|disp|write|flush/,
  /(?:outs?|errs?|error|critical)[!( <]|system\.|io[.:]|consol|lg?\.(?:err|fatal)|timber|sugar|winston|pino/,
);

/** How a line begins that may hold a print. */
export const PRINT_START = anyOf(
  /(?:[ap]?p|prn|dd|ic|say|cat|carp|message|notice|@show)[ (]/,
  `[\\w$@#.:()[\\]\\\\/?!&>-]{0,80}?${STEM}`,
);
