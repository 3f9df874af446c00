// A part of the other extension, for `test/support/recording.ts`. It writes down what ThrashWatch hears of documents.
import { appendFileSync } from 'node:fs';
import { homedir } from 'node:os';
import { basename, join } from 'node:path';
import { onDocumentEvent } from '../../src/editor/documentEvents';

export const record = () =>
  onDocumentEvent(({ path }, event) =>
    appendFileSync(join(homedir(), 'events.jsonl'), `${JSON.stringify([Date.now(), basename(path), event])}\n`),
  );
