import assert from 'node:assert/strict';
import { existsSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { appears } from '../editor/workbench';
import { inputOf, INPUTS } from '../hook/inputs';
import { runHook } from '../hook/runHook';
import { guesses, source } from '../support/core';
import { writeFiles } from '../support/files';
import { until } from '../support/until';
import { CALM, useEditor } from './editor';

const SETTINGS = '{\n  // Mine\n  "model": "opus"\n}\n';

describe('a connected agent', () => {
  const editor = useEditor({
    prepare({ userHome, workspace }) {
      writeFiles(userHome, { '.claude/settings.json': SETTINGS, '.gemini/settings.json': '{ "a": ' });
      const own = { 'thrashWatch.tellAgents': true, 'thrashWatch.stopAgents': true };
      // The first write changes only line 90, so the verdict is the same whether or not the open file was read before it.
      writeFiles(workspace, {
        'open.js': source({ 40: 'guess(0);', 90: 'old();' }),
        '.vscode/settings.json': JSON.stringify(own),
      });
    },
  });
  const inHome = (...names) => join(editor.profile.userHome, ...names);
  // Connecting saves to the Remote settings, which are the test's own.
  afterEach(() => (editor.hasSettings = true));
  const sockets = () => readdirSync(inHome('.thrashwatch', 'windows'));

  it('is not connected if its settings do not parse, or if the user cancels', async () => {
    await editor.command('ThrashWatch: Connect an Agent…');
    await editor.rows.filter({ hasText: 'opencode' }).waitFor();
    assert.deepEqual(await editor.rows.allInnerTexts(), [
      'Claude Code',
      'Codex CLI',
      'Gemini CLI',
      'Copilot in VS Code and Copilot CLI',
      'opencode',
    ]);
    await editor.rows.filter({ hasText: 'Gemini CLI' }).click();
    await editor.toast('.gemini/settings.json was not changed. Line 1 is not valid JSON').waitFor();
    await editor.pickAgent('Claude Code', 'Cancel');
    assert.equal(readFileSync(inHome('.claude', 'settings.json'), 'utf8'), SETTINGS);
    assert.equal(existsSync(inHome('.thrashwatch')), false);
  });

  it('is told at once of a loop in an open file, also after a reload, until it is disconnected', async () => {
    const question = await editor.pickAgent('Claude Code', 'Connect');
    assert.ok(question.includes(inHome('.claude', 'settings.json')) && question.includes(inHome('.thrashwatch')));
    assert.match(question, /your Remote settings/);
    await editor.toast('Claude Code is connected, but has not been heard from yet.').waitFor();
    const [before] = await until(sockets, (names) => names.length === 1);
    await editor.page.reload();
    await until(sockets, (names) => names.length === 1 && names[0] !== before);
    await until(async () =>
      (await (await editor.tooltip()).innerText()).includes(
        'Claude Code is connected, but has not been heard from yet.',
      ),
    );
    await editor.openFile('open.js');

    const heard = [];
    for (const content of guesses(14)) {
      writeFileSync(join(editor.folder, 'open.js'), content);
      const output = await runHook(editor.profile.userHome, inputOf('Claude Code', 'edit', 'open.js', editor.folder));
      heard.push(output && INPUTS['Claude Code'].noteIn(JSON.parse(output)));
    }
    // The workspace's stopAgents has no say, so there is no third note.
    assert.deepEqual(
      heard.flatMap((note, i) => (note ? i + 1 : [])),
      [7, 10],
    );
    await editor.command('ThrashWatch: Show Loop Timeline');
    assert.match(
      await editor.timeline.locator('#told').innerText(),
      /^ThrashWatch told Claude Code about the loop, and at \d\d:\d\d asked it to stop/,
    );
    assert.match(await editor.timeline.locator('#writes').innerText(), /^14 writes/);

    const second = await editor.page.context().newPage();
    await second.goto(editor.page.url());
    await until(sockets, (names) => names.length === 2);
    const saysLooping = second.locator('.statusbar-item', { hasText: 'agent looping: both.js' });
    let writes = 0;
    await until(() => (writeFileSync(join(editor.folder, 'both.js'), 'AB'[writes++ % 2]), appears(saysLooping)));
    await editor.status.click();
    await editor.rowButton('both.js', 'Not a loop');
    await saysLooping.waitFor({ state: 'hidden' });
    await second.close();
    await editor.page.keyboard.press('Escape');

    await editor.command('ThrashWatch: Connect an Agent…');
    await editor.rows.filter({ hasText: /Claude Code was last heard \d+ \w+ ago\.$/ }).waitFor();
    await editor.pickAgent('Claude Code', 'Disconnect');
    await editor.toast('Claude Code is disconnected').waitFor();
    assert.equal(readFileSync(inHome('.claude', 'settings.json'), 'utf8'), SETTINGS);
    assert.equal(existsSync(inHome('.thrashwatch')), false);
  });

  it('is stopped if the user allows that, and the last disconnect takes that back', async () => {
    const edit = (content) => {
      writeFileSync(join(editor.folder, 'retry.js'), content);
      return runHook(editor.profile.userHome, inputOf('Claude Code', 'edit', 'retry.js', editor.folder));
    };
    await editor.pickAgent('Claude Code', 'Connect and allow stopping');
    await editor.toast('Claude Code is connected').waitFor();
    await editor.command('ThrashWatch: Connect an Agent…');
    await editor.rows.filter({ hasText: /^Claude Code\s*connected.* heard/ }).waitFor();
    assert.match(
      await editor.pickAgent('opencode', 'Cancel'),
      /stopAgents is on already, so opencode will also be stopped/,
    );
    const settings = inHome('.claude', 'settings.json');
    const connected = readFileSync(settings, 'utf8');
    writeFileSync(settings, connected.replace('{', '{ "disableAllHooks": true,'));
    await editor.command('ThrashWatch: Connect an Agent…');
    await editor.rows.filter({ hasText: /connected\s*All hooks are turned off by disableAllHooks in / }).waitFor();
    writeFileSync(settings, connected);
    await editor.page.keyboard.press('Escape');
    for (const content of guesses(13)) await edit(content);
    await editor.untilStatus('agent stopped: retry.js');
    await editor.toast('ThrashWatch stopped Claude Code').waitFor();
    await editor.page.screenshot({ path: 'out/stopped.png' });
    await editor.status.click();
    await editor.untilStatus(CALM);
    await editor.page.keyboard.press('Escape');
    assert.match(await (await editor.tooltip()).innerText(), /Claude Code is connected\./);

    await editor.command('ThrashWatch: Toggle Enabled');
    await editor.untilStatus('agent: off');
    await editor.command('ThrashWatch: Connect an Agent…');
    await editor.rows.filter({ hasText: /connected\s*ThrashWatch is off\./ }).waitFor();
    await editor.pickAgent('Claude Code', 'Disconnect');
    await editor.toast('Claude Code is disconnected').waitFor();
    assert.doesNotMatch(
      readFileSync(join(editor.profile.userData, 'Machine', 'settings.json'), 'utf8'),
      /Agents": true/,
    );
  });

  it('is said to be connected together with all that is in the way, in the message as in the list', async () => {
    const copilot = 'Copilot in VS Code and Copilot CLI';
    const state = 'ThrashWatch is off. VS Code runs no hook while chat.useHooks is off.';
    await editor.set({ 'chat.useHooks': false, 'thrashWatch.enabled': false });
    assert.match(await editor.pickAgent(copilot, 'Connect'), /Copilot CLI are never stopped/);
    const toast = editor.toast(`${state} ${copilot} are connected, but have not been heard from yet. Restart`);
    // A message that is not expanded is cut off after one line.
    await toast.locator('.notification-list-item.expanded').waitFor();
    await editor.page.screenshot({ path: 'out/obstacles.png' });
    await editor.command('ThrashWatch: Connect an Agent…');
    await editor.rows.filter({ hasText: state }).waitFor();
    await editor.pickAgent(copilot, 'Disconnect');
    await editor.toast(`${copilot} are disconnected`).waitFor();
  });

  it('finds no picture and no build step on the extension’s page', async () => {
    await editor.command('View: Show Extensions');
    await editor.page.locator('.extension-list-item', { hasText: 'ThrashWatch' }).click();
    const page = editor.timeline.locator('body');
    await page.getByText('Coding agents get stuck').waitFor();
    assert.equal(await page.locator('img').count(), 0);
    assert.doesNotMatch(await page.innerText(), /npm ci/);
  });
});
