import type { Node } from 'jsonc-parser';
import { OUR_COMMAND } from './agents';
import { append, endOf, lineEndOf, remove, treeOf, valueOf } from './jsonText';

// An agent's settings hold `{ "hooks": { "EVENT": [{ "matcher": "…", "hooks": [{ "command": "…" }] }] } }`.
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
      if (oursIn(list).length === 0) text = append(text, list, undefined, entry);
    } else if (hooks) {
      text = append(text, hooks, event, [entry]);
      created.push(event);
    } else {
      text = append(text, root, 'hooks', { [event]: [entry] });
      created.push('hooks', event);
    }
  }
  return { text, created };
}

/** The text without our hooks, and without those of the `created` containers that are then empty. */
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
  return isSpent(root, ROOT) ? text.slice(0, root!.offset) + text.slice(endOf(root!)).replace(/^\r?\n/, '') : text;
}

export const hasEntries = (text: string): boolean => allOurs(treeOf(text)).length > 0;

function eventsOf(root: Node | undefined): Node[] {
  const hooks = valueOf(root, 'hooks');
  return hooks?.type === 'object' ? hooks.children! : [];
}

const allOurs = (root: Node | undefined): Node[] => eventsOf(root).flatMap(({ children }) => oursIn(children![1]!));

/** Our entries in an event's list. If the user has put a hook of their own into one, only our hook in it. */
function oursIn(list: Node): Node[] {
  return (list.children ?? []).flatMap((entry) => {
    const hooks = valueOf(entry, 'hooks')?.children ?? [];
    const ours = hooks.filter((hook) => OUR_COMMAND.test(String(valueOf(hook, 'command')?.value)));
    return ours.length > 0 && ours.length === hooks.length ? entry : ours;
  });
}

function expect(node: Node | undefined, type: 'object' | 'array', name: string): Node | undefined {
  if (node && node.type !== type) throw new Error(`${name} should hold a JSON ${type}, and does not.`);
  return node;
}
