import { createScanner, parse, parseTree, printParseErrorCode, visit, type Node, type ParseError } from 'jsonc-parser';

// The library finds the places. Its own `modify` would lay out the lines around them anew, and drop comments.
// These two edits touch nothing else, and the second undoes the first to the byte.

const OPTIONS = { allowTrailingComma: true, allowEmptyContent: true };

/** The tree of a JSON text, which may have comments. A text with no value in it has none. */
export function treeOf(text: string): Node | undefined {
  const errors: ParseError[] = [];
  const tree = parseTree(text, errors, OPTIONS);
  if (!errors[0]) return tree;
  const line = text.slice(0, errors[0].offset).split('\n').length;
  const fault = printParseErrorCode(errors[0].error).replace(/\B[A-Z]/g, ' $&');
  throw new Error(`Line ${line} is not valid JSON (${fault.toLowerCase()}).`);
}

/** Of two keys with one name, the agent reads the last. */
export const valueOf = (object: Node | undefined, key: string): Node | undefined =>
  object?.type === 'object'
    ? object.children?.findLast(({ children }) => children?.[0]?.value === key)?.children?.[1]
    : undefined;

export const lineEndOf = (text: string): string => (text.includes('\r\n') ? '\r\n' : '\n');

/** Adds an item at the end of a list or, with a `key`, of an object, in the layout that is there. */
export function append(text: string, parent: Node, key: string | undefined, value: unknown): string {
  const closing = endOf(parent) - 1;
  const last = parent.children?.at(-1);
  const hasTrailingComma = last !== undefined && commaAfter(text, last) !== undefined;
  const unit = /^[ \t]+(?=")/m.exec(text)?.[0] ?? '  ';
  const isOneLine = !text.slice(parent.offset, closing).includes('\n');
  const indent = last ? indentAt(text, last.offset) : indentAt(text, parent.offset) + unit;
  const gap = isOneLine ? (last ? ' ' : '') : lineEndOf(text) + indent;
  const json = isOneLine ? JSON.stringify(value) : JSON.stringify(value, null, unit).replaceAll('\n', gap);
  const item = gap + (key ? `${JSON.stringify(key)}: ` : '') + json + (hasTrailingComma ? ',' : '');
  const at = startOfSpace(text, closing);
  const added = text.slice(0, at) + item + text.slice(at);
  return last && !hasTrailingComma ? `${added.slice(0, endOf(last))},${added.slice(endOf(last))}` : added;
}

/**
 * Takes out an item of a list or a property of an object, with its comma and the space before it. Comments in it stay.
 */
export function remove(text: string, item: Node): string {
  const siblings = item.parent!.children!;
  const previous = siblings[siblings.indexOf(item) - 1];
  const comma = commaAfter(text, item) ?? (previous && commaAfter(text, previous));
  const kept = commentsIn(text, item);
  const lineStart = lineEndOf(text) + indentAt(text, item.offset);
  const comments = kept.map((comment) => comment + lineStart).join('');
  const cutFrom = (start: number): string =>
    [[start, endOf(item), comments] as const, ...(comma === undefined ? [] : [[comma, comma + 1, ''] as const])]
      .sort(([a], [b]) => b - a)
      .reduce((rest, [from, to, put]) => rest.slice(0, from) + put + rest.slice(to), text);
  const [tidy, safe] = [cutFrom(startOfSpace(text, item.offset)), cutFrom(item.offset)];
  // The space may hold the line end that closes a comment.
  return kept.length === 0 && meaningOf(tidy) === meaningOf(safe) ? tidy : safe;
}

export const replace = (text: string, node: Node, value: string): string =>
  text.slice(0, node.offset) + JSON.stringify(value) + text.slice(endOf(node));

/** Cuts a string down to a part at its start or its end. That part stays as it was written, escapes and all. */
export function shorten(text: string, node: Node, part: string): string {
  const written = text.slice(node.offset + 1, endOf(node) - 1).match(/\\u.{4}|\\.|[^]/g) ?? [];
  const start = (node.value as string).startsWith(part) ? 0 : written.length - part.length;
  return `${text.slice(0, node.offset)}"${written.slice(start, start + part.length).join('')}"${text.slice(endOf(node))}`;
}

export function commentsIn(text: string, within?: Node): string[] {
  const comments: string[] = [];
  const onComment = (offset: number, length: number): void => {
    if (!within || (offset > within.offset && offset < endOf(within)))
      comments.push(text.slice(offset, offset + length));
  };
  visit(text, { onComment }, OPTIONS);
  return comments;
}

export const endOf = ({ offset, length }: Node): number => offset + length;

function meaningOf(text: string): string {
  const errors: ParseError[] = [];
  return JSON.stringify([parse(text, errors, OPTIONS), errors.length]);
}

function commaAfter(text: string, item: Node): number | undefined {
  const scanner = createScanner(text, true);
  scanner.setPosition(endOf(item));
  scanner.scan();
  return text[scanner.getTokenOffset()] === ',' ? scanner.getTokenOffset() : undefined;
}

const indentAt = (text: string, offset: number): string =>
  /^[ \t]*/.exec(text.slice(text.lastIndexOf('\n', offset) + 1, offset))![0];

function startOfSpace(text: string, end: number): number {
  let start = end;
  while (start > 0 && ' \t\r\n'.includes(text[start - 1]!)) start--;
  return start;
}
