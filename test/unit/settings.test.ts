import assert from 'node:assert/strict';
import { parseSettings, withoutGlob } from '../../src/settings';

describe('settings', () => {
  it('have the released defaults', () => {
    assert.deepEqual(
      parseSettings(() => undefined),
      {
        problems: [],
        settings: {
          enabled: true,
          warnOn: 'suspectedLoop',
          notifications: true,
          reportToProblems: false,
          includeEditorSaves: false,
          exclude: [],
          respectGitignore: true,
          churnThreshold: 6,
          churnWindowMinutes: 5,
          oscillationWindowMinutes: 15,
          historyLength: 12,
          burstThreshold: 60,
          saveGraceMs: 1500,
          maxFileSizeKB: 1024,
          tellAgents: false,
          stopAgents: false,
        },
      },
    );
  });

  for (const [name, given, used] of [
    ['historyLength', 5000, 100],
    ['churnThreshold', -1, 2],
    ['churnThreshold', 'many', 6],
    ['churnThreshold', ' 8 ', 8],
    ['churnThreshold', 4.4, 4],
    ['churnThreshold', null, 6],
    ['churnWindowMinutes', '0,5', 0.5],
    ['churnWindowMinutes', 0, 0.01],
    ['saveGraceMs', '2,500', 1500],
    ['saveGraceMs', '', 1500],
    ['enabled', 'False', false],
    ['enabled', 'maybe', true],
    ['warnOn', 'likelyloop', 'likelyLoop'],
    ['warnOn', 'never', 'suspectedLoop'],
    ['exclude', '*.{log,csv}, coverage', ['*.{log,csv}', 'coverage']],
    ['exclude', ['a', 7, '', 'b'], ['a', 'b']],
    ['exclude', { a: true, b: { when: 'c' } }, ['a']],
    ['exclude', 7, []],
  ]) {
    it(`${name}: ${JSON.stringify(given)} becomes ${JSON.stringify(used)}, with one line that names it`, () => {
      const { settings, problems } = parseSettings((key) => (key === name ? given : undefined));
      assert.deepEqual(settings[name], used);
      assert.equal(problems.length, 1);
      assert.ok(problems[0].startsWith(`thrashWatch.${name} must be`) && problems[0].includes(JSON.stringify(given)));
    });
  }
});

describe('exclude in the form of files.exclude', () => {
  it('is read as the list that it means', () => {
    const { settings, problems } = parseSettings((key) => ({ exclude: { 'docs/**': true, off: false } })[key]);
    assert.deepEqual([settings.exclude, problems], [['docs/**'], []]);
  });
});

describe('Undo of Always ignore', () => {
  it('takes out its glob alone, in either form', () =>
    assert.deepEqual(
      [
        withoutGlob(['a', 'new', 'b'], 'new'),
        withoutGlob({ a: false, new: true }, 'new'),
        withoutGlob(undefined, 'new'),
      ],
      [['a', 'b'], { a: false }, undefined],
    ));
});
