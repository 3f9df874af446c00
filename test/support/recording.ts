import { existsSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';

/** Set to the file that the tests of saves are to record into, which is test/unit/watch/author/recordedSaves.json. */
export const { RECORD_SAVES } = process.env;

/** The start of an edit's text is enough to judge it by, and some of Copilot's edits hold the whole file. */
const shortened = (key, value) => (key === 'text' ? value.slice(0, 100) : value);

/**
 * Runs the action and, when recording, keeps what the editor said of documents meanwhile. `by` made all its saves, or
 * lists whose each is to count as.
 */
export async function recorded({ userHome }, title, by, action) {
  const log = join(userHome, 'events.jsonl');
  rmSync(log, { force: true });
  const result = await action();
  if (!RECORD_SAVES) return result;
  const events = readFileSync(log, 'utf8').trim().split('\n').map(JSON.parse);
  // An editor with no document says only that it has saved, which leaves nothing to judge.
  if (events.every(([, , { kind }]) => kind === 'save')) return result;
  const all = existsSync(RECORD_SAVES) ? JSON.parse(readFileSync(RECORD_SAVES, 'utf8')) : {};
  all[title] = { by, events: events.map(([at, ...rest]) => [at - events[0][0], ...rest]) };
  const lines = Object.entries(all).map(
    ([key, value]) => `${JSON.stringify(key)}: ${JSON.stringify(value, shortened)}`,
  );
  writeFileSync(RECORD_SAVES, `{\n${lines.join(',\n')}\n}\n`);
  return result;
}
