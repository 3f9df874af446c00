import assert from 'node:assert/strict';
import fc from 'fast-check';
import { note } from '../../../src/text/forAgent/note';
import { duration } from '../../../src/text/words';
import { MINUTE, range, SECOND, startRun } from '../../support/core';
import { often } from '../../support/scenes';
import { briefOf, pageOf, rowsOf, tooltipOf } from '../../support/surfaces';
import { check } from './check';

/** The oracle: a file whose lines each remember when the agent changed them. A deleted line stays, with no text. */
class File {
  serial = 0;
  lines = range(300).map(() => this.newLine());
  loop = this.lines[200];
  /** The agent's writes, and every text that the file has held. */
  writes = [];
  texts = [this.text];

  newLine() {
    return { text: `v${++this.serial} = f${this.serial}(input);`, changedAt: [] };
  }

  get living() {
    return this.lines.filter(({ text }) => text !== undefined);
  }

  get text() {
    return this.living.map(({ text }) => `${text}\n`).join('');
  }

  beside(offset) {
    return this.living[this.living.indexOf(this.loop) + offset];
  }

  /** Makes an edit, and returns the lines that it changed. */
  edit({ kind, offset, size }) {
    const put = (line, text) => (([line.was, line.text] = [line.text, text]), line);
    const guess = (line) => put(line, line.text.replace(/= .*/, `= g${++this.serial}(input);`));
    const insert = (above, count) => {
      // New lines go between two living ones, so that they take no deleted line's place.
      const index = this.lines.indexOf(above);
      const added = this.lines[index - 1].text === undefined ? [] : range(count).map(() => this.newLine());
      this.lines.splice(index, 0, ...added);
      return added;
    };
    const everyOther = this.living.filter((line, i) => i % 2 === 0 && line !== this.loop);
    return {
      guess: () => [guess(this.loop)],
      back: () => (this.loop.was ? [put(this.loop, this.loop.was)] : []),
      same: () => [],
      neighbour: () => [guess(this.beside(offset))],
      delete: () => [put(this.beside(offset), undefined)],
      insert: () => insert(this.beside(offset), 1 + (size % 5)),
      sweep: () => everyOther.filter((_, i) => i % Math.ceil(150 / size) === 0).map(guess),
      'sweep and guess': () => [...this.edit({ kind: 'sweep', size }), guess(this.loop)],
      // The loop goes on at a line that an earlier write put between its own.
      'move into a new block': () => {
        const block = insert(this.beside(8 * offset), 4);
        this.block = block[2];
        return block;
      },
      'move on': () => {
        const added = this.block?.text ? insert(this.block, 1) : [];
        this.loop = added[0] ?? this.loop;
        return added;
      },
    }[kind]();
  }

  /** When the agent changed these lines. A line may also stand for the gap that deleted lines left above it. */
  changesAt(first, last) {
    const [from, to] = [first, last].map((line) => this.lines.indexOf(this.living[line - 1]));
    const gap = this.lines.slice(this.lines.indexOf(this.living[first - 2]) + 1, from);
    const times = (lines) => [...new Set(lines.flatMap(({ changedAt }) => changedAt))].sort((a, b) => a - b);
    return [this.lines.slice(from, to + 1), ...(first === last ? [gap] : [])].map(times);
  }
}

const edit = fc.record({
  kind: often({
    ...{ guess: 10, back: 4, same: 1, neighbour: 2, delete: 3, insert: 2, sweep: 2, 'sweep and guess': 1 },
    ...{ 'move into a new block': 1, 'move on': 1 },
  }),
  offset: fc.constantFrom(-2, -1, -1, 1, 1, 2),
  size: fc.constantFrom(3, 9, 13, 40, 150),
  author: often({ agent: 12, user: 1, git: 1 }),
  afterMs: fc.constantFrom(4 * SECOND, 5 * SECOND, 10 * SECOND, 40 * SECOND),
});

const HOW_OFTEN = '(at least )?(twice|\\d+ times) in (\\d+ \\w+)';
const AT_LINES = new RegExp(`lines? (\\d+)(?:–(\\d+))? (?:of \\S+ )?(?:was |were )?changed ${HOW_OFTEN}`, 'gi');
const OF_FILE = new RegExp(`written ${HOW_OFTEN}`, 'gi');

/** Whether so many of these writes, one after another, took that long. With "at least", others may lie between. */
function happened(times, [atLeast, howMany, span]) {
  const count = parseInt(howMany) || 2;
  const ends = (i) => (atLeast ? times.slice(i + count - 1) : times.slice(i + count - 1, i + count));
  return times.some((first, i) => ends(i).some((last) => duration(last - first) === span));
}

describe('law 3: it never says more than happened', () => {
  it('every number on every surface is the truth, or is marked "at least" and is no more than the truth', () => {
    const claims = { exact: 0, atLeast: 0, ofFile: 0, reverts: 0, churn: 0 };

    function checkNumbers(text, file, isGoing) {
      // A loop that is over says what happened at its lines then, and they may have been deleted since.
      for (const [said, first, last = first, ...howOften] of isGoing ? text.matchAll(AT_LINES) : []) {
        assert.ok(
          file.changesAt(Number(first), Number(last)).some((times) => happened(times, howOften)),
          `${said}: ${JSON.stringify(file.changesAt(Number(first), Number(last)))}`,
        );
        claims[howOften[0] ? 'atLeast' : 'exact']++;
      }
      const times = file.writes.map(({ at }) => at);
      for (const [said, ...howOften] of text.matchAll(OF_FILE)) {
        assert.ok(happened(times, howOften), said);
        claims.ofFile++;
      }
      for (const [said, count] of text.matchAll(/(\d+) (?:reverts?|of those writes put|of them going back)/g)) {
        assert.ok(count <= file.writes.filter(({ goesBack }) => goesBack).length, said);
        claims.reverts++;
      }
      for (const [said, count] of text.matchAll(/(\d+) churn alert/g)) {
        assert.ok(count <= 1 + (times.at(-1) - times[0]) / (5 * MINUTE), said);
        claims.churn++;
      }
    }

    check(fc.array(edit, { minLength: 10, maxLength: 30, size: 'max' }), fc.boolean(), (edits, wasOpen) => {
      const [file, run] = [new File(), startRun({}, 0)];
      if (wasOpen) run.baseline('a.ts', file.text);
      for (const { author, afterMs, ...edit } of edits) {
        run.wait(afterMs);
        const [changed, { text, texts }] = [file.edit(edit), file];
        if (author !== 'agent') run.baseline('a.ts', text, author);
        else {
          for (const line of changed) line.changedAt.push(run.now);
          file.writes.push({ at: run.now, goesBack: text !== texts.at(-1) && texts.includes(text) });
          run.write('a.ts', text);
        }
        texts.push(text);

        for (const section of ['looping', 'busy', 'earlier'])
          for (const { detail } of rowsOf(run, section)) checkNumbers(detail, file, section === 'looping');
        const [loop] = run.listing().looping.map(({ alarm }) => alarm);
        if (!loop) continue;
        const lead = pageOf(run, loop).split('<section')[0];
        checkNumbers([tooltipOf(run), briefOf(run, [loop]), note(loop, 'told'), lead].join('\n'), file, true);
      }
    });
    assert.ok(
      Object.values(claims).every((count) => count > 100),
      JSON.stringify(claims),
    );
  });
});
