import assert from 'node:assert/strict';
import { BURST_ID } from '../../src/core/burst';
import { briefOnBurst } from '../../src/text/forAgent/brief';
import { distinctName } from '../../src/treeNames';
import { inSteadyOrder, successorOf } from '../../src/ui/list/steadyOrder';
import {
  countOf,
  fileAt,
  flips,
  guesses,
  MINUTE,
  newEdits,
  range,
  SECOND,
  source,
  startRun,
  states,
} from '../support/core';
import { briefOf, burstRowOf, pageOf, problemsOf, rowsOf, statusOf, tooltipOf, warningsOf } from '../support/surfaces';

const messages = (run, ms) => warningsOf(run, ms).map(({ message }) => message);
const remove = (run, name) => run.apply({ kind: 'delete', file: fileAt(name) });
const dismiss = (run, loop = run.loops()[0]) => run.apply({ kind: 'dismiss', id: loop.id });
const writeMany = (run, count) => range(count).forEach((i) => run.write(`f${i}`, 'x'));
const writeCopies = (run, count, from = 1) =>
  range(count).forEach((i) => run.write(`parser_v${from + i}.py`, source({ 5: `attempt(${from + i})` })));

/** Line 80 goes back and forth, in a file whose line 40 is left as `guesses(8)` left it. */
const flipsAt80 = (count) => range(count).map((i) => source({ 40: 'guess(7);', 80: `flag = ${i % 2};` }));

describe('the glance', () => {
  it('names a likely loop, then a suspected one, then a busy file, whichever came last', () => {
    const run = startRun({}, SECOND);
    run.write('one:likely', ...flips(5));
    run.write('two:suspect', ...flips(3));
    run.write('three:busy', ...newEdits(6));
    const shown = ['one:likely', 'two:suspect', 'three:busy'].map((name) => [statusOf(run), remove(run, name)][0]);
    assert.deepEqual(shown, [
      'agent looping: likely (one) +1',
      'agent looping: suspect (two)',
      'agent busy: busy (three) · 1 past loop',
    ]);
  });

  for (const [how, end] of Object.entries({ 'is deleted': (run) => remove(run, 'a'), 'is called no loop': dismiss })) {
    it(`loses a suspected loop that took turns with one that ${how}, and keeps all others`, () => {
      const run = startRun();
      run.prepare('a', 'a.test');
      run.write('before', ...'ABA');
      for (const version of 'AB') for (const name of ['a', 'a.test']) run.write(name, version);
      run.write('a', 'A');
      assert.equal(statusOf(run), 'agent looping: a +2');
      end(run);
      assert.equal(statusOf(run), 'agent looping: before');
    });
  }

  it('tells a fight with a formatter in the warning’s words', () => {
    const run = startRun({}, 0);
    for (const [i, version] of flips(9).entries()) {
      run.now += i % 2 ? 8000 : 500;
      run.write('a', version);
    }
    const [message] = messages(run);
    assert.match(message, /as a formatter or a hook would/);
    assert.equal(tooltipOf(run), message);
  });

  it('shows life while it is calm, two seconds behind at most, and then needs no timer', () => {
    const run = startRun({}, 100);
    const connectedAgents = [{ name: 'Codex CLI', heardAt: 0 }, { name: 'opencode' }];
    const around = { timeOfDayOffsetMs: new Date(2026, 0, 1, 14, 2).getTime(), connectedAgents };
    assert.match(tooltipOf(run), /No writes seen yet/);
    const texts = new Set(range(12).map((i) => (run.write(`f${i}`, 'x'), tooltipOf(run, around))));
    assert.deepEqual([texts.size, run.view().changesAt], [1, 2100]);
    run.wait(SECOND);
    assert.match(
      tooltipOf(run, around),
      /12 writes seen, the last at 14:02\.\s+Codex CLI is connected\.\s+opencode is connected, but has not been heard from yet\./,
    );
    assert.equal(run.view().changesAt, undefined);
    run.apply({ kind: 'unread', count: 5 });
    assert.match(tooltipOf(run), /At least 17 writes seen/);
    run.write('a', ...flips(5));
    assert.match(tooltipOf(run, around), /^Likely loop.*\s+opencode is connected, but has not been heard from yet\.$/);
  });
});

describe('a loop at other lines of the same file', () => {
  function twoLoops() {
    const run = startRun({ reportToProblems: true });
    run.write('a', ...guesses(8));
    assert.equal(messages(run).length, 1);
    run.write('a', ...flipsAt80(6));
    return run;
  }

  it('has its own row, its own counts and its own entry in Problems', () => {
    const run = twoLoops();
    assert.deepEqual(
      run.loops().map(({ lines, changes, reverts }) => [lines.first, changes.count, reverts.count]),
      [
        [80, 6, 4],
        [40, 7, 0],
      ],
    );
    run.write('a', source({ 40: 'guess(8);', 80: 'flag = 1;' }));
    assert.deepEqual(
      problemsOf(run).map(({ lines, message }) => [lines.first, /\d+ times/.exec(message)[0]]),
      [
        [40, '8 times'],
        [80, '6 times'],
      ],
    );
  });

  it('is not hidden by a long loop before it', () => {
    const run = startRun();
    run.write('a', ...flips(30), ...range(5).map((i) => source({ 40: ['x = 1;', 'y = 1;'], 80: `flag = ${i % 2};` })));
    assert.deepEqual(
      run.loops().map(({ lines, changes }) => [lines.first, changes.count]),
      [
        [81, 5],
        [40, 29],
      ],
    );
  });

  it('shares no write with the loop before it', () => {
    const run = startRun();
    run.write('a', ...flips(6), ...range(6).map((i) => source({ 40: ['x = 1;', 'y = 1;'], 80: `flag = ${i % 2};` })));
    assert.deepEqual(
      rowsOf(run, 'looping').map(({ detail }) => detail.split(' · ')[0]),
      ['Line 81 changed at least 6 times in 50 seconds', 'Lines 40–41 changed at least 5 times in 40 seconds'],
    );
  });

  it('needs tries of its own, and is not made by one new edit after identical rewrites', () => {
    const run = startRun({}, 3 * SECOND);
    const worked = newEdits(3, { 40: ['x = 0;', 'y = 0;'] });
    run.write('a.ts', ...flips(3), ...worked, ...Array(5).fill(worked[2]), worked[2].replace('value20 ', 'other '));
    assert.equal(run.loops().length, 1);
  });

  it('warns of itself once the throttle allows', () => {
    const run = twoLoops();
    assert.deepEqual(messages(run, 3 * MINUTE), []);
    assert.match(
      [...messages(run, MINUTE), ...messages(run)].join(),
      /^Likely loop in a: line 80 changed at least 6 times/,
    );
  });

  it('does not warn if it has ended by then', () => {
    const run = twoLoops();
    remove(run, 'a');
    assert.deepEqual([...messages(run, 4 * MINUTE), ...messages(run)], []);
  });

  it('ends too when the other is called no loop, as the whole file starts afresh', () => {
    const run = twoLoops();
    dismiss(run, run.loops()[0]);
    assert.deepEqual([states(run), statusOf(run)], [['dismissed', 'dismissed'], 'agent: calm']);
  });

  it('goes on when the other is called no loop after it has ended', () => {
    const run = startRun();
    run.write('a', ...guesses(8));
    run.wait(5 * MINUTE);
    run.write('a', ...flipsAt80(6));
    dismiss(run, run.loops()[1]);
    run.write('a', ...flipsAt80(1));
    assert.deepEqual([states(run), countOf(run.loops()[0])], [['going', 'dismissed'], 7]);
  });
});

describe('two working trees with one name', () => {
  const roots = ['C:\\p\\.claude\\worktrees\\fix', 'C:\\p\\.codex\\worktrees\\fix', 'C:\\p\\fix', 'C:\\p\\other'];
  const trees = roots.map((root) => ({ key: root, root, name: root.split('\\').at(-1) }));

  it('go by as much of their paths as tells them apart', () =>
    assert.deepEqual(
      trees.map((tree) => distinctName(tree, trees).join('/')),
      ['.claude/worktrees/fix', '.codex/worktrees/fix', 'p/fix', 'other'],
    ));

  it('are told apart on every surface', () => {
    const run = startRun();
    const [claude, codex] = trees.map((tree) => ({ ...fileAt('a.ts'), key: `${tree.key}/a.ts`, tree }));
    run.write(claude, 'A');
    run.write(codex, ...flips(5));
    const texts = [statusOf(run), tooltipOf(run), ...messages(run), rowsOf(run, 'looping')[0].description];
    for (const text of [...texts, pageOf(run, run.loops()[0])])
      assert.ok(text.includes('(.codex/worktrees/fix)'), text);
  });
});

describe('a burst', () => {
  it('has one count on every surface', () => {
    const run = startRun({}, 5);
    writeMany(run, 85);
    for (const text of [...messages(run), tooltipOf(run), burstRowOf(run).detail])
      assert.match(text, /^Many files changed at once: at least 60 writes within a minute\./);
  });

  it('that one file makes goes by its name, and ends when that is muted', () => {
    const run = startRun({}, 5);
    run.write('other', 'x');
    run.write('run.log', ...range(70).map((i) => range(i + 1).join('\n')));
    assert.deepEqual(
      [statusOf(run), burstRowOf(run).label, messages(run)],
      [
        'agent busy: run.log',
        '$(files) run.log',
        ['At least 60 writes came within a minute, most of them to run.log.'],
      ],
    );
    run.apply({ kind: 'mute', file: fileAt('run.log') });
    run.write('other', 'y');
    assert.equal(statusOf(run), 'agent: calm');
  });

  it('is listed only by the files that it wrote', () => {
    const run = startRun({}, 5);
    run.write('before', ...'ABA');
    run.wait(10 * SECOND);
    run.write('early', ...'ABA');
    writeMany(run, 70);
    run.write('late', ...'ABA');
    run.wait(10 * SECOND);
    run.write('after', ...'ABA');
    assert.deepEqual(
      run.alarms().flatMap(({ file, bursts }) => Array(bursts?.count ?? 0).fill(file.label)),
      ['late', 'early'],
    );
  });

  for (const [how, hide, show] of [
    ['the file that took its place is deleted', (run) => run.write('a', ...'ABA'), (run) => remove(run, 'a')],
    ['its setting comes back', (run) => run.set({ burstThreshold: 0 }), (run) => run.set({})],
    ['its window grows', (run) => (run.now += 5 * MINUTE), (run) => run.set({ churnWindowMinutes: 60 })],
  ]) {
    it(`stays ended when ${how}`, () => {
      const run = startRun({}, 5);
      writeMany(run, 70);
      run.wait(3 * MINUTE);
      assert.equal(statusOf(run), 'agent busy: many files');
      hide(run);
      show(run);
      assert.equal(statusOf(run), 'agent: calm');
    });
  }
});

describe('a series of copies', () => {
  function series() {
    const run = startRun({ reportToProblems: true });
    writeCopies(run, 4);
    return run;
  }

  it('is named as one on every surface', () => {
    const run = series();
    for (const text of [statusOf(run), tooltipOf(run), rowsOf(run, 'looping')[0].label, pageOf(run, run.loops()[0])])
      assert.ok(text.includes('parser_v1.py and 3 copies'), text);
    for (const text of [messages(run)[0], briefOf(run), problemsOf(run)[0].message])
      assert.match(text, /4 near-identical files/);
  });

  it('can be unmuted after more copies have come', () => {
    const run = series();
    run.apply({ kind: 'mute', file: run.loops()[0].file });
    writeCopies(run, 3, 5);
    run.apply({ kind: 'unmute', file: run.listing().muted[0].file });
    assert.equal(statusOf(run), 'agent looping: parser_v1.py and 6 copies');
  });

  for (const [state, how, end] of [
    [
      'movedOn',
      'new work elsewhere',
      (run) => run.write('main.py', ...newEdits(4).map((text) => text.replaceAll('const', 'let'))),
    ],
    ['movedOn', 'new work in the first file', (run) => run.write('parser_v1.py', ...newEdits(4))],
    ['movedOn', 'new work in the last file', (run) => run.write('parser_v4.py', ...newEdits(4))],
    ['wentQuiet', 'a churn window with no write', (run) => run.wait(5 * MINUTE)],
    ['deleted', 'all but one deleted', (run) => [1, 2, 3].forEach((i) => remove(run, `parser_v${i}.py`))],
    ['going', 'one earlier copy deleted', (run) => remove(run, 'parser_v2.py')],
  ]) {
    it(`is ${state} after ${how}`, () => {
      const run = series();
      end(run);
      assert.deepEqual([states(run), run.looping().length], [[state], Number(state === 'going')]);
    });
  }
});

describe('Not a loop', () => {
  it('closes the loop, and calms every surface', () => {
    const run = startRun({ reportToProblems: true, burstThreshold: 8 }, 100);
    run.write('a', ...flips(9));
    dismiss(run);
    assert.deepEqual(
      [statusOf(run), messages(run), problemsOf(run), run.detector.reports.briefs(run.now), rowsOf(run, 'signals')],
      ['agent: calm', [], [], [], []],
    );
    assert.match(rowsOf(run, 'earlier')[0].description, /^not a loop/);
  });

  for (const [kind, versions] of Object.entries({
    flips: flips(20),
    guesses: guesses(20),
    rewrites: Array(20).fill(source()),
  })) {
    it(`lets new ${kind} trip as they do in a file that was only opened`, () => {
      const [run, fresh] = [startRun(), startRun()];
      run.write('a', ...versions.slice(0, 10));
      dismiss(run);
      fresh.baseline('a', versions[9]);
      assert.deepEqual(run.write('a', ...versions.slice(10)), fresh.write('a', ...versions.slice(10)));
      assert.deepEqual([states(run), countOf(run.loops()[0])], [['going', 'dismissed'], countOf(fresh.loops()[0])]);
    });
  }

  it('lets the file’s next loop warn at once', () => {
    const run = startRun({}, 2 * SECOND);
    const warned = () => flips(6).flatMap((text) => (run.write('a', text), messages(run)));
    assert.equal(warned().length, 2);
    dismiss(run);
    assert.equal(warned().length, 2);
  });

  it('starts a series of copies afresh', () => {
    const run = startRun();
    writeCopies(run, 4);
    dismiss(run);
    writeCopies(run, 3, 5);
    assert.equal(statusOf(run), 'agent: calm');
    writeCopies(run, 1, 8);
    assert.equal(statusOf(run), 'agent looping: parser_v5.py and 3 copies');
  });
});

describe('a stop', () => {
  it('leaves no loop for a formatter to bring back, not even one that the agent had left', () => {
    const run = startRun();
    run.write('left', ...flips(6));
    run.wait(5 * MINUTE);
    run.write('a', ...flips(5));
    const telling = { agent: 'Claude Code', rung: 'stopped', timeOfDay: run.now };
    run.apply({ kind: 'told', id: run.loops()[0].id, telling, editing: ['left', 'a'] });
    run.write('left', flips(1)[0]);
    assert.deepEqual([statusOf(run), states(run)], ['agent stopped: a', ['stopped', 'wentQuiet']]);
  });
});

describe('a suspected loop', () => {
  function reverted(settings) {
    const run = startRun(settings);
    run.write('a', ...flips(3));
    return run;
  }

  it('is the same record once it is likely', () => {
    const run = reverted();
    const [{ id }] = run.alarms();
    run.write('a', ...flips(5).slice(3));
    assert.deepEqual(
      run.alarms().map((alarm) => [alarm.id, alarm.level]),
      [[id, 'likely']],
    );
  });

  it('has a brief that claims no more than was seen', () =>
    assert.match(
      briefOf(reverted()),
      /saw what may be a loop:\n- a: Lines 40–41 were changed at least twice in 10 seconds\.\n {2}1 of those writes put the whole file back/,
    ));

  for (const warnOn of ['suspectedLoop', 'anySignal']) {
    for (const name of 'ab') {
      it(`ends with two new edits in ${name === 'a' ? 'its own' : 'another'} file, under ${warnOn}`, () => {
        const run = reverted({ warnOn });
        const shown = newEdits(2, { 40: ['x = 0;', 'y = 0;'] }).map((text) => (run.write(name, text), statusOf(run)));
        assert.deepEqual([shown, run.alarms()[0].ending], [['agent looping: a', 'agent: calm'], 'movedOn']);
      });
    }
  }

  it('is what a busy file is under anySignal, with a brief, an ending and Not a loop', () => {
    const [run, other] = [1, 2].map(() => startRun({ warnOn: 'anySignal' }));
    for (const each of [run, other]) each.write('a', ...newEdits(6));
    assert.match(briefOf(run), /was written 6 times in 50 seconds\.\n\nSo many writes can mean/);
    run.write('b', ...newEdits(2));
    dismiss(other, other.alarms()[0]);
    assert.deepEqual([run, other].map(statusOf), ['agent: calm', 'agent: calm']);
  });

  it('is what a burst is under anySignal, until it is called no loop', () => {
    const run = startRun({ warnOn: 'anySignal' }, 5);
    writeMany(run, 70);
    assert.match(briefOnBurst(run.view().burst.event), /at least 60 writes[^]*stop editing/);
    dismiss(run, { id: BURST_ID });
    run.write('more', 'x');
    assert.equal(statusOf(run), 'agent: calm');
  });
});

describe('a timeline', () => {
  for (const [how, end] of Object.entries({
    'Not a loop': dismiss,
    'turning ThrashWatch off and on': (run) => [false, true].forEach((enabled) => run.set({ enabled })),
  })) {
    it(`shows the file’s next loop after ${how}, unless the old one was picked later`, () => {
      const run = startRun();
      run.write('a', ...flips(5));
      const subject = { ...run.loops()[0], pickedAt: run.now };
      end(run);
      run.write('a', ...flips(8));
      const stateOf = (pickedAt) => run.detector.reports.timeline({ ...subject, pickedAt }, run.now).alarm.state;
      assert.deepEqual([stateOf(subject.pickedAt), stateOf(run.now) === 'going'], ['going', false]);
    });
  }

  it('says when a formatter may be undoing the edits', () => {
    const run = startRun();
    run.write('a', ...Array(4).fill(source()));
    assert.match(pageOf(run, run.loops()[0]), /still looping\. A formatter may be undoing the edits\./);
  });
});

describe('an ending', () => {
  function looped() {
    const run = startRun();
    run.write('a', ...flips(5));
    run.now += 3 * MINUTE;
    return run;
  }

  it('shows its own time', () => {
    const run = looped();
    remove(run, 'a');
    run.wait(70 * SECOND);
    assert.equal(rowsOf(run, 'earlier')[0].description, 'deleted · 1 minute ago');
  });

  it('is not hidden by a busy file', () => {
    const run = looped();
    run.write('b', ...newEdits(6));
    assert.equal(statusOf(run), 'agent busy: b · 1 past loop');
  });

  it('is a delete, though another file has held the same for a while', () => {
    const run = startRun({}, 100);
    run.baseline('b', flips(1)[0]);
    run.write('a', ...flips(5));
    remove(run, 'a');
    assert.deepEqual(states(run), ['deleted']);
  });

  for (const [how, arrive] of Object.entries({
    'the agent': (run) => run.write('b', flips(1)[0]),
    git: (run) => run.baseline('b', flips(1)[0], 'git'),
    'the editor': (run) => run.baseline('b', flips(1)[0]),
  })) {
    for (const isGoneFirst of [true, false]) {
      it(`is not what a rename by ${how} is, heard ${isGoneFirst ? 'after' : 'before'} the delete`, () => {
        const run = startRun({}, SECOND);
        run.write('a', ...flips(5));
        const halves = [() => remove(run, 'a'), arrive];
        for (const half of isGoneFirst ? halves : halves.toReversed()) half(run);
        run.write('b', flips(2)[1]);
        assert.deepEqual([statusOf(run), states(run), countOf(run.loops()[0])], ['agent looping: b', ['going'], 5]);
      });
    }
  }
});

describe('an open list', () => {
  const rows = (section, ...ids) => ids.map((id) => ({ id, section, fileKey: id[0] }));

  it('keeps its rows where they are, and puts newcomers last', () => {
    const shown = [...rows('looping', 'a', 'b'), ...rows('earlier', 'c')];
    assert.deepEqual(inSteadyOrder(rows('looping', 'c', 'b', 'd', 'a'), shown), rows('looping', 'a', 'b', 'c', 'd'));
  });

  it('keeps the selection on its loop, or else on its file', () => {
    const now = rows('earlier', 'b2', 'a1', 'a2');
    assert.deepEqual(
      rows('looping', 'a2', 'b', 'c').map((selected) => successorOf(selected, now)?.id),
      ['a2', 'b2', undefined],
    );
  });
});
