import assert from 'node:assert/strict';
import { nameRules } from '../../../../src/watch/ignore/names';
import { settingsWith } from '../../../support/core';

describe('built-in ignore rules', () => {
  const names = nameRules(settingsWith(), false);
  const whyIgnored = (path) => names.always(path) ?? names.asOutput(path);

  it('ignore output, bookkeeping, and temp, swap and lock files', () => {
    const ignored = [
      ...['node_modules', '.git', 'dist', 'build', 'out', '.venv'].flatMap((folder) => [
        `${folder}/a`,
        `x/${folder}/y/a`,
      ]),
      ...[
        '.aider.tags.cache.v4/cache.db',
        '.specstory/history/a.md',
        '.cursor/debug.log',
        '.claude/settings.local.json',
        '.claude/scheduled_tasks.lock',
      ],
      ...[
        '.claude/mailbox/a',
        '.claude/worktrees/x/.claude/agent-registry.json',
        'a.ts.tmp.123.9f3a',
        'a.tmp',
        '.a.ts.swp',
        'a.ts~',
        '.#a.ts',
        '#a.ts#',
        '~$a.docx',
        'a.ts___jb_tmp___',
      ],
    ];
    assert.deepEqual(
      ignored.filter((path) => !whyIgnored(path)),
      [],
    );
  });

  it('watch instructions, rules, worktrees and look-alikes', () => {
    const watched = [
      ...[
        'CLAUDE.md',
        'AGENTS.md',
        '.claude/CLAUDE.md',
        '.claude/rules/a.md',
        '.claude/settings.json',
        '.cursor/rules/a.mdc',
        '.cursorrules',
      ],
      ...[
        '.claude/worktrees/x/a.log',
        '.gemini/worktrees/x/a.ts',
        '.gitignore',
        '.github/a.yml',
        'scripts/build',
        'builder/a',
        'about/a',
        'a.tmp.ts',
        'yarn.lock',
      ],
    ];
    assert.deepEqual(
      watched.filter((path) => whyIgnored(path)),
      [],
    );
  });

  it('ignore case where the file system does', () => assert.ok(nameRules(settingsWith(), true).asOutput('Build/a')));
});
