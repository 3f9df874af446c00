// The shape that a call or a command has in most languages. The branches of a choice do not match the same text, so
// what does not fit is given up without a search.

const { raw } = String;

/** An apostrophe with no second one on its line opens none. */
export const STRING = raw`'(?![^'\r\n]*')|"(?:[^"\\]|\\[^])*"|'(?:[^'\\\r\n]|\\.)*'|\x60[^\x60]*\x60`;

const inBrackets = (depth: number): string =>
  raw`\((?:[^()"'\x60]|${STRING}${depth > 1 ? `|${inBrackets(depth - 1)}` : ''})*\)`;
const ARGUMENTS = inBrackets(5);

/** What may stand before a name and adds nothing: `await`, a step of a Dockerfile or a workflow, Lisp's bracket. */
export const LEAD = raw`[ \t]*(?:(?:await|try|defer|builtin|command|RUN|RAISE) |\(void\) ?|- (?:run: |(?=echo))|1?>&2 |\(|\[(?=[\w.]+\]::))?`;

/** `a.b`, `a?.b`, `a::b`, `a:b`, `a->b`, `a/b` or `a\b`. Rust's ways to drop a result are no further name. */
const DOT = raw`(?:(?:\s*[?!&]?\.|\]?::?|\s*->|[\\/])(?!unwrap\(|expect\(|ok\())`;
const NAME = raw`(?:\$\(|[@#$])?\w+(?:-\w+)*!?`;

/** A line goes on after an argument's comma, a text that is joined on or a backslash, and around `<<`. */
const NEXT_LINE = raw`(?=(?<=[^)],|" [.+]|[\\<])|\s*<<)\r?\n?`;

const TO_TERMINAL = raw`> ?&[12]|>>? ?/dev/(?:stderr|stdout|tty|fd/[12])`;

/** It stops at a comment, and at what would do more than print: a pipe, a redirection, or another statement. */
const REST = raw`(?:${STRING}|${ARGUMENTS}|${TO_TERMINAL}|[-=]>|\\.|(?![ \t](?:#|//))[^"'\x60();|&>\r\n]|${NEXT_LINE})*`;

const STATEMENT = new RegExp(raw`${LEAD}((?:${DOT}?(${NAME})(?:(?: |\?\.)?(${ARGUMENTS}))?)+)(${REST})`, 'y');

/** What may follow: the end of the line, a comment, or another statement. A brace on the next line makes a definition. */
const END = /\)?;?[ \t]*(?:$|#|\/\/|\/\*)(?!(?<!;)\s*^[ \t]*\{)|(;|&&)/my;

/** All that may follow a call's brackets. Erlang ends a statement with a comma. */
const AFTER_CALL = /^(?:\.(?:unwrap|expect|ok)\(.*\)|[?,.])?\s*(?:$|\/\/|\/\*|-- |#|if |unless )/;

/** A command's arguments begin with no operator, and open no block. */
const AFTER_COMMAND = /^(?:\s*$|[ \t]+(?![-+*/|?:.<]*=|[-+*/?:.][ \t])[^ \t](?!.*[ \t]\{\s*$))/;

export interface Statement {
  /** What the name is reached through, as in `this.logger.`. */
  readonly path: string;
  readonly name: string;
  /** `a(b)`, `a b` or `a << b`. */
  readonly form: 'call' | 'command' | 'stream';
  /** Its arguments. */
  readonly given: string;
  readonly end: number;
  /** Another statement follows on its line. */
  readonly isFollowed: boolean;
}

/** The statement that begins at `start`, if it is only a call or a command. */
export function statementAt(text: string, start: number): Statement | undefined {
  STATEMENT.lastIndex = start;
  const match = STATEMENT.exec(text);
  if (!match) return undefined;
  END.lastIndex = STATEMENT.lastIndex;
  const ending = END.exec(text);
  const [, chain = '', name = '', brackets = '', rest = ''] = match;
  const form = formOf(brackets, rest);
  if (!ending || !form) return undefined;
  const path = chain.slice(0, chain.lastIndexOf(name, chain.length - brackets.length - name.length));
  const given = form === 'call' ? brackets.slice(1, -1) : rest;
  return { path, name, form, given: given.trim(), end: END.lastIndex, isFollowed: ending[1] !== undefined };
}

function formOf(brackets: string, rest: string): Statement['form'] | undefined {
  if (/^\s*<<[^=]/.test(rest)) return 'stream';
  if (brackets) return AFTER_CALL.test(rest) ? 'call' : undefined;
  return AFTER_COMMAND.test(rest) ? 'command' : undefined;
}
