import assert from 'node:assert/strict';
import { Typing } from '../../../../src/watch/author/typing';
import RECORDED from './recordedSaves.json';

function savesOf(events) {
  const typing = new Typing();
  const pathOf = (name) => (name === 'settings.json' ? '/.vscode/' : '/') + name;
  return events.flatMap(([at, name, event]) => typing.take(pathOf(name), event, at) ?? []);
}

/** Whose each save of an edited document was. */
const saversOf = (events) => savesOf(events).flatMap(({ by }) => (by === 'nobody' ? [] : by));

/** Formatters whose edits would be a person's if they came alone. */
const FORMATTERS = {
  'space at the cursor': { edits: [{ first: 0, last: 99, removed: 1, text: '  ' }], cursors: [{ first: 0, last: 0 }] },
  'one word in two places': { edits: [1, 2].map((line) => ({ first: line, last: line, removed: 3, text: 'const' })) },
};

const RELOAD = { edits: [{ first: 0, last: 0, removed: 1, text: 'new' }], cursors: [{ first: 0, last: 0 }] };

describe('a recorded save', () => {
  for (const [title, { by, events }] of Object.entries(RECORDED)) {
    it(`is ${{ user: 'the user’s', editorAgent: 'the agent’s' }[by] ?? 'now one’s, now the other’s'}: ${title}`, () => {
      assert.deepEqual(Array.isArray(by) ? saversOf(events) : [...new Set(saversOf(events))], [by].flat());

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

const eventsOf = (title) => RECORDED[title].events;

const isSave = ([, , { kind }]) => kind === 'save';

describe('Copilot’s recorded saves', () => {
  const takenBack = (title) => savesOf(eventsOf(title)).filter(({ takesBack }) => takesBack).length;
  const { by, events } = RECORDED['Copilot’s apply_patch, and each way back'];

  for (const title of Object.keys(RECORDED).filter((title) => title.endsWith('each way back')))
    it(`start the file afresh four times: ${title}`, () => assert.equal(takenBack(title), 4));

  for (const title of Object.keys(RECORDED).filter((title) => title.includes('flipping')))
    it(`never start the file afresh: ${title}`, () => assert.equal(takenBack(title), 0));

  it('all count while its chat is out of sight, if a hook names the file before each edit', () => {
    const typing = new Typing();
    const saves = eventsOf('Copilot, flipping with its chat out of sight').flatMap(([at, name, event]) => {
      if (event.edits?.length) typing.reviews.namedAt.set(name, at - 100);
      return typing.take(name, event, at) ?? [];
    });
    assert.equal(saves.filter(({ by }) => by === 'editorAgent').length, 7);
  });

  it('are judged the same in the editor’s settings', () => {
    assert.deepEqual(saversOf(events.map(([at, , event]) => [at, 'settings.json', event])), by);
  });

  it('are judged the same while the user reads the file with the arrow keys', () => {
    const read = events.flatMap(([at, name, event]) => [
      [at, name, { kind: 'key' }],
      [at, name, event],
    ]);
    assert.deepEqual(saversOf(read), by);
  });

  it('are not mixed up by a user who scrolls through the chat before going back', () => {
    const scrolled = events.flatMap((each, i) => {
      // All that follows a save is put off, to leave the user time.
      const at = each[0] + 2000 * events.slice(0, i).filter(isSave).length;
      return [[at, each[1], each[2]], ...(isSave(each) ? [[at, each[1], { kind: 'copilot' }]] : [])];
    });
    assert.deepEqual(saversOf(scrolled), by);
  });
});

describe('another agent’s recorded save', () => {
  const events = eventsOf('an agent: Flip a line in the editor {}');
  const first = events.slice(0, events.findIndex(isSave) + 1);

  for (const [seconds, by] of [
    [2, 'user'],
    [6, 'editorAgent'],
  ]) {
    it(`is the ${by}’s ${seconds} seconds after a save of the user’s`, () => {
      const typed = eventsOf('typing, with auto-save off').map(([at, , event]) => [at, first[0][1], event]);
      const later = first.map(([at, ...rest]) => [at + typed.at(-1)[0] + seconds * 1000, ...rest]);
      assert.equal(saversOf([...typed, ...later]).at(-1), by);
    });
  }

  it('is its own when it leaves a file that is out of sight to auto-save', () => {
    const left = first.map(([at, name, event]) => [at, name, { ...event, cursors: undefined, isAuto: true }]);
    assert.deepEqual(saversOf(left), ['editorAgent']);
  });
});
