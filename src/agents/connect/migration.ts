import { createHash } from 'node:crypto';
import { getNodeValue } from 'jsonc-parser';
import type { Agent } from './agents';
import { allHooks, checked } from './hookEntries';
import { replace, treeOf, valueOf } from './jsonText';

// What earlier releases wrote, and this one writes otherwise.

/** The SHA-1 of Copilot's file and opencode's plugin as of 0.2.0, and of that plugin as of 0.3.0. */
const WHOLE_FILES = ['wItx7hcGFemQaYjDiM5iSlmLsu4=', 'xvLvko7LNCnrYdAFLzWOjAzZ0U0=', 'u6Tu6m/GaDT1JnyOJnVv/X1pP3g='];

const CLAUDES_HOOKS = [
  { type: 'command', command: '/bin/sh ~/.thrashwatch/hook 2>/dev/null || true', timeout: 10 },
  { type: 'command', command: 'try { & ~/.thrashwatch/hook.cmd } catch {}; exit 0', timeout: 10, shell: 'powershell' },
];

/** The agent's file, with all that is still exactly as an earlier release wrote it brought up to date. */
export function upToDate({ name, entries, whole }: Agent, text: string): string {
  if (whole) return WHOLE_FILES.includes(createHash('sha1').update(text).digest('base64')) ? whole() : text;
  if (name !== 'Claude Code') return text;
  const [{ command }] = (entries!.PostToolUse as { hooks: [{ command: string }] }).hooks;
  const isOld = (value: unknown): boolean => CLAUDES_HOOKS.some((old) => JSON.stringify(old) === JSON.stringify(value));
  const edited = allHooks(treeOf(text))
    .filter((hook) => isOld(getNodeValue(hook)))
    .reduceRight((rest, hook) => replace(rest, valueOf(hook, 'command')!, command), text);
  return checked(text, edited);
}
