import assert from 'node:assert/strict';
import fc from 'fast-check';
import { flips, guesses, SECOND, startRun } from '../../support/core';
import { check, WORDS } from './check';

/** The words that `kinds.ts` looks for, or that are easily taken for them. */
const LOADED = [
  'check verify probe scratch inspect diagnose investigate repro reproduce dbg debug quick experiment tmp temp',
  'gen generated autogen lock sum snap map min designer pb log logs output result playground sandbox',
  'fix fixed final try retry attempt again new old copy v2 version draft test script run solution',
].flatMap((line) => line.split(' '));

const capitalised = (word) => word[0].toUpperCase() + word.slice(1);
const JOINS = [
  (one, other) => `${one}_${other}`,
  (one, other) => `${one}-${other}`,
  (one, other) => one + other,
  (one, other) => one + capitalised(other),
  (one, other) => capitalised(one) + capitalised(other),
];

const ordinary = fc.constantFrom(...WORDS);
const joined = fc
  .tuple(fc.constantFrom(...JOINS), fc.constantFrom(...LOADED), ordinary, fc.boolean())
  .map(([join, loaded, word, isFirst]) => (isFirst ? join(loaded, word) : join(word, loaded)));
const folder = fc.oneof(
  fc.constantFrom('', '', 'src/', 'scripts/', 'src/debug/', 'src/gen/', 'src/temp/', 'sandbox/', 'src/logs/'),
  fc.tuple(fc.constantFrom('', 'packages/'), joined).map(([top, name]) => `${top}${name}/`),
);
const extension = fc.constantFrom('py', 'js', 'ts', 'tsx', 'd.ts', 'go', 'rs', 'sh', 'json', 'yaml', 'html');
const path = fc
  .tuple(folder, fc.oneof(joined, joined, ordinary), extension)
  .map(([folder, stem, extension]) => `${folder}${stem}.${extension}`);

const SCRIPTS = [undefined, 'scratch/try.py', 'tmp/ask.js', 'probe.js', 'scripts/repro.py'];

/** The signals of each write of a loop. The agent may write a scratch script before each, and run it. */
function signalsUnder(name, versions, script, gapMs) {
  const run = startRun({}, 0);
  return versions.flatMap((text, i) => {
    run.wait(20 * SECOND);
    if (script) run.write(script, `import app\nanswer = app.${WORDS[i]}()\nprint(answer)\n`);
    run.wait(gapMs);
    return run.write(name, text);
  });
}

describe('law 2: a name does not blind it', () => {
  for (const [what, versions] of Object.entries({ 'a flip': flips(9), 'a run of guesses': guesses(9) })) {
    const loop = fc.tuple(fc.constantFrom(...SCRIPTS), fc.constantFrom(300, 2 * SECOND, 10 * SECOND));

    it(`${what} gives the same signals under any name as in src/app.py`, () =>
      check(path, loop, (name, [script, gapMs]) => {
        const expected = signalsUnder('src/app.py', versions, script, gapMs);
        assert.match(expected.at(-1), /likelyLoop/);
        assert.deepEqual(signalsUnder(name, versions, script, gapMs), expected);
      }));

    it(`${what} is caught in a generated file too, if only a scratch script comes before each write`, () => {
      for (const script of SCRIPTS)
        assert.match(signalsUnder('generated/api.ts', versions, script, 300).at(-1), /likelyLoop/, script);
    });
  }
});
