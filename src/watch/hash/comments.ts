// A version does not know its file's language, so a mark counts only where few languages mean something else by it.

const LINE_MARKS = [
  /\/\//,
  // Not C's directives, Rust's attributes, a script's first line, a CSS rule or a private member.
  /#(?![[!]|(?:include|define|undef|ifn?def|if|elif|else|endif|pragma|import|error)\b|[\w-].*[;{]$)/,
  // Not a command's option, a CSS variable, `--i` or the `---` of YAML.
  /--(?![^ \t\r\nA-Z])|--[\w.:]+(?:\(| =)/,
  // Lisp, assembler and INI, but not the semicolon that guards a statement of JavaScript.
  /;(?=.)(?![([`])/,
  // TeX, MATLAB and Erlang, but not a format such as %s, nor Python's values for one.
  /%(?:[%\\]|[ \t](?!\())/,
  // Batch files and Visual Basic.
  /@?(?:REM|rem) |:: |' [^'\r\n]*$/,
];

/** What opens a comment that can span lines, and what closes it. */
const BLOCKS = new Map([
  ['/*', '*/'],
  ['{/*', '*/}'],
  ['<!--', '-->'],
  ['"""', '"""'],
  ['r"""', '"""'],
  ["'''", "'''"],
  ['--[[', ']]'],
  ['<#', '#>'],
  ['{#', '#}'],
  ['{- ', '-}'],
  ['(* ', '*)'],
  ['<%#', '%>'],
  ['<%--', '--%>'],
  ['{{!', '}}'],
  ['{{--', '--}}'],
  ['=begin', '=end'],
]);

const OPENERS = [...BLOCKS.keys()].map((opener) => opener.replace(/\W/g, '\\$&')).join('|');
const MARK = new RegExp(`(${OPENERS})|${LINE_MARKS.map(({ source }) => source).join('|')}`, 'my');

/** Most lines begin with a letter, and this passes them over cheaply. Only `REM` and `r"""` do so among the marks. */
const MAY_MARK = Uint8Array.from({ length: 256 }, (_, code) => Number(/[!-/:-@{Rr]/.test(String.fromCharCode(code))));

const NOTHING_MORE = /[ \t]*$/my;

/** 1 for each line that holds nothing but a comment, or lies in one. `offsets` are where the lines begin. */
export function findComments(text: string, offsets: Int32Array): Uint8Array {
  const comments = new Uint8Array(offsets.length);
  const blocks = new Blocks(text);
  for (let line = 0; line < offsets.length; line++) {
    let start = offsets[line]!;
    while (text[start] === ' ' || text[start] === '\t') start++;
    if (!MAY_MARK[text.charCodeAt(start)]) continue;
    MARK.lastIndex = start;
    const mark = MARK.exec(text);
    if (!mark) continue;
    const opener = mark[1];
    if (!opener) {
      comments[line] = 1;
      continue;
    }
    const end = blocks.endOf(opener, MARK.lastIndex);
    if (end === undefined) continue;
    while (line + 1 < offsets.length && offsets[line + 1]! < end) comments[line++] = 1;
    NOTHING_MORE.lastIndex = end;
    comments[line] = Number(NOTHING_MORE.test(text));
  }
  return comments;
}

/** It is said of the file, and not of something in it, as in "IDs are auto-generated". */
const GENERATED = new RegExp(
  [
    /@generated\b|<auto-?generated/,
    /^\W{0,20}(?:code )?(?:auto-?|auto |automatically )?generated(?: (?:by|from|with|using|via|file|code)\b|\W{0,20}$)/,
    /\b(?:this|the) (?:\w+ )?(?:file|code|class|module) (?:is|was|has been) (?:[\w-]+ ?)?generated/,
    /generated.{0,80}\b(?:do not|don't) (?:edit|modify)|\bdo not (?:edit|modify).{0,80}generated/,
  ]
    .map(({ source }) => source)
    .join('|'),
  'i',
);

/** Room for a licence above the notice. */
const TOP_BYTES = 1024;

export function saysGenerated(text: string, offsets: Int32Array, comments: Uint8Array): boolean {
  const top = text.slice(0, TOP_BYTES);
  const says = (line: number): boolean => GENERATED.test(top.slice(offsets[line], offsets[line + 1]));
  return (
    /generated/i.test(top) && comments.some((isComment, line) => isComment && offsets[line]! < TOP_BYTES && says(line))
  );
}

/** Enough to see past an indentation to the end of the line before. */
const INDENT_BYTES = 80;

/** Finds where blocks end. It is asked from the top down, and searches no stretch twice for one mark. */
class Blocks {
  private readonly neverClosed = new Set<string>();
  /** For each kind of quotes, how far the strings in them have been followed. */
  private readonly followed = new Map<string, number>();

  constructor(private readonly text: string) {}

  /** Where the comment ends whose opener ends at `from`, or `undefined` if that opens none. */
  endOf(opener: string, from: number): number | undefined {
    const closer = BLOCKS.get(opener)!;
    const isQuotes = opener.endsWith(closer);
    if (isQuotes && (this.closesString(closer, from - closer.length) || this.isValue(from - opener.length)))
      return undefined;
    return this.after(closer, from);
  }

  /** A string that is passed or assigned is no comment. */
  private isValue(at: number): boolean {
    const before = this.text.slice(Math.max(0, at - INDENT_BYTES), at).trimEnd();
    return /[(,=[+\\]/.test(before.slice(-1));
  }

  /** Quotes at the start of a line may close a string that began as `query = """`. */
  private closesString(quotes: string, at: number): boolean {
    let end = this.followed.get(quotes) ?? 0;
    while (end <= at) {
      const start = this.after(quotes, end)!;
      end = this.after(quotes, start) ?? Infinity;
      this.followed.set(quotes, end);
      if (start === at + quotes.length) return false;
    }
    return true;
  }

  private after(mark: string, from: number): number | undefined {
    const at = this.neverClosed.has(mark) ? -1 : this.text.indexOf(mark, from);
    if (at < 0) this.neverClosed.add(mark);
    return at < 0 ? undefined : at + mark.length;
  }
}
