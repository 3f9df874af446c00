import type { Node } from 'jsonc-parser';
import { OUR_COMMANDS, RUNS_HOOK } from './agents';
import { append, commentsIn, endOf, lineEndOf, remove, shorten, treeOf, valueOf } from './jsonText';

// An agent's settings hold `{ "hooks": { "EVENT": [{ "matcher": "…", "hooks": [{ "command": "…" }] }] } }`.
// Copilot's lists hold the hooks themselves, each with a command for bash and one for PowerShell.
// A container that had to be created is remembered by its key, and the outermost by this name.
const ROOT = '{}';

/** The text with an entry at the end of each event's list that has none of ours, and the containers that this took. */
export function withEntries(
  original: string,
  entries: Readonly<Record<string, object>>,
): { text: string; created: string[] } {
  let text = original;
  const created: string[] = [];
  if (!treeOf(text)) {
    const lineEnd = lineEndOf(text);
    text = `{${lineEnd}}${lineEnd}${text}`;
    created.push(ROOT);
  }
  for (const [event, entry] of Object.entries(entries)) {
    const root = expect(treeOf(text), 'object', 'The file')!;
    const hooks = expect(valueOf(root, 'hooks'), 'object', '"hooks"');
    const list = expect(valueOf(hooks, event), 'array', `"${event}"`);
    if (list) {
      // Codex approves a hook by its place in the list, so the user's own must keep theirs.
      if (!hooksIn(list).some(runsHook)) text = append(text, list, undefined, entry);
    } else if (hooks) {
      text = append(text, hooks, event, [entry]);
      created.push(event);
    } else {
      text = append(text, root, 'hooks', { [event]: [entry] });
      created.push('hooks', event);
    }
  }
  return { text: checked(original, text), created };
}

/** The text without our commands, and without those of the `created` containers that are then empty. */
export function withoutEntries(text: string, created: readonly string[]): string {
  const root = treeOf(text);
  const isSpent = (container: Node | undefined, key: unknown): boolean =>
    container?.children?.length === 0 &&
    created.includes(String(key)) &&
    !text.slice(container.offset, endOf(container)).includes('/');
  const hooks = valueOf(root, 'hooks');
  const spentEvents = eventsOf(root).filter(({ children }) => isSpent(children![1], children![0]!.value));
  const next = [...allOurs(root), ...spentEvents, ...(isSpent(hooks, 'hooks') ? [hooks!.parent!] : [])][0];
  if (next) return withoutEntries(remove(text, next), created);
  const shared = allHooks(root)
    .flatMap(commandsOf)
    .find((node) => theirsIn(node) !== node.value);
  if (shared) return withoutEntries(shorten(text, shared, theirsIn(shared)), created);
  return isSpent(root, ROOT) ? text.slice(0, root!.offset) + text.slice(endOf(root!)).replace(/^\r?\n/, '') : text;
}

export const hasEntries = (text: string): boolean => allHooks(treeOf(text)).some(runsHook);

/** Whether the user has added a command of their own to one of our lines. */
export const hasSharedLine = (text: string): boolean =>
  allHooks(treeOf(text)).some((hook) => runsHook(hook) && commandsOf(hook).some((line) => theirsIn(line) !== ''));

/** Returns the edited text, and throws unless that parses and differs from the original only by what is ours. */
export function checked(original: string, edited: string): string {
  if (JSON.stringify(allTheirs(original)) === JSON.stringify(allTheirs(edited))) return edited;
  throw new Error('The hook could not be edited without changing other settings in it.');
}

/** The comments, and each value that is not ours with the keys that lead to it. */
function allTheirs(text: string): unknown[] {
  const root = treeOf(text);
  const [ours, commands] = [new Set(allOurs(root)), new Set(allHooks(root).flatMap(commandsOf))];
  const valuesIn = (node: Node, keys: string): unknown[] => {
    if (ours.has(node)) return [];
    if (!node.children) return [keys, commands.has(node) ? theirsIn(node) : node.value];
    const key = node.type === 'property' ? `/${String(node.children[0]!.value)}` : '';
    return node.children.slice(key ? 1 : 0).flatMap((child) => valuesIn(child, keys + key));
  };
  return [...commentsIn(text).map((comment) => comment.trimEnd()), ...(root ? valuesIn(root, '') : [])];
}

function eventsOf(root: Node | undefined): Node[] {
  const hooks = valueOf(root, 'hooks');
  return hooks?.type === 'object' ? hooks.children! : [];
}

const allOurs = (root: Node | undefined): Node[] => eventsOf(root).flatMap(({ children }) => oursIn(children![1]!));

export const allHooks = (root: Node | undefined): Node[] =>
  eventsOf(root).flatMap(({ children }) => hooksIn(children![1]!));

const hooksOf = (entry: Node): Node[] => valueOf(entry, 'hooks')?.children ?? [entry];
const hooksIn = (list: Node): Node[] => (list.children ?? []).flatMap(hooksOf);
const commandsOf = (hook: Node): Node[] =>
  ['command', 'bash', 'powershell'].flatMap((key) => valueOf(hook, key) ?? []).filter(({ type }) => type === 'string');
const runsHook = (hook: Node): boolean => commandsOf(hook).some(({ value }) => RUNS_HOOK.test(value as string));

/** A command line without ours, if that stands before or after the user's own. Any other change leaves it whole. */
function theirsIn({ value }: Node): string {
  const line = value as string;
  // Only ASCII is space here, as the other bytes of the file are not decoded.
  for (const ours of OUR_COMMANDS) {
    const after = line.startsWith(ours) && /^[ \t\r]*(?:;|&&|\n|$)[ \t\r\n]*([^]*)/.exec(line.slice(ours.length));
    const before =
      line.endsWith(ours) && /^([^]*?)[ \t\r\n]{0,99}(?:;|&&|\n)[ \t\r\n]{0,99}$/.exec(line.slice(0, -ours.length));
    const found = after || before;
    if (found) return found[1]!;
  }
  return line;
}

/**
 * The entries in an event's list that are all ours. If the user has put a hook of their own into one, only our hook.
 */
function oursIn(list: Node): Node[] {
  return (list.children ?? []).flatMap((entry) => {
    const ours = hooksOf(entry).filter(
      (hook) => runsHook(hook) && commandsOf(hook).every((line) => theirsIn(line) === ''),
    );
    return ours.length > 0 && ours.length === hooksOf(entry).length ? entry : ours;
  });
}

function expect(node: Node | undefined, type: 'object' | 'array', name: string): Node | undefined {
  if (node && node.type !== type) throw new Error(`${name} should hold a JSON ${type}, and does not.`);
  return node;
}
