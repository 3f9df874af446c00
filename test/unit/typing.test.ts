import assert from 'node:assert/strict';
import { Typing } from '../../src/watch/author/typing';
// What the real editor said: docs/development.md tells how to record it again.
import RECORDED from './recordedSaves.json';

/** Whose each save of an edited document was. */
function saversOf(events) {
  const typing = new Typing();
  const pathOf = (name) => (name === 'settings.json' ? '/.vscode/' : '/') + name;
  return events
    .flatMap(([at, name, event]) => typing.take(pathOf(name), event, at) ?? [])
    .filter((by) => by !== 'nobody');
}

/** Formatters whose edits would be a person's if they came alone. */
const FORMATTERS = {
  'space at the cursor': { edits: [{ first: 0, last: 99, removed: 1, text: '  ' }], cursors: [{ first: 0, last: 0 }] },
  'one word in two places': { edits: [1, 2].map((line) => ({ first: line, last: line, removed: 3, text: 'const' })) },
};

const RELOAD = { edits: [{ first: 0, last: 0, removed: 1, text: 'new' }], cursors: [{ first: 0, last: 0 }] };

describe('a recorded save', () => {
  for (const [title, { by, events }] of Object.entries(RECORDED)) {
    it(`is the ${by === 'user' ? 'user' : 'agent'}’s: ${title}`, () => {
      assert.deepEqual([...new Set(saversOf(events))], [by]);

      const reload = [-1000, events[0][1], { kind: 'change', isDirty: false, ...RELOAD }];
      assert.deepEqual(saversOf([reload, ...events]), saversOf(events), 'after a reload from disk');

      for (const [formatter, edit] of Object.entries(FORMATTERS)) {
        for (const order of ['before', 'after']) {
          const formatted = events.flatMap(([at, name, event]) => {
            const pair = [
              [at, name, { kind: 'change', isDirty: false, ...edit }],
              [at, name, event],
            ];
            return event.kind !== 'willSave' ? pair.slice(1) : order === 'before' ? pair : pair.reverse();
          });
          assert.deepEqual(saversOf(formatted), saversOf(events), `${formatter}, ${order} the save is announced`);
        }
      }
    });
  }
});
