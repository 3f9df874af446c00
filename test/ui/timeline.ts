import assert from 'node:assert/strict';
import { source } from '../support/core';
import { until } from '../support/until';

const [A, B] = [source({ 40: 'secret(1);' }), source({ 40: 'secret(2);' })];

export function timelineTests(editor) {
  const sequence = () => editor.timeline.locator('.sequence').innerText();
  const untilAtLine = (line) => editor.page.locator('.statusbar-item', { hasText: `Ln ${line}, Col 1` }).waitFor();

  it('opens from Show details, and follows the loop live', async () => {
    await editor.write('src/live.txt', A, B, A);
    await editor.toast('src/live.txt').getByText('Show details').click();
    assert.equal(await sequence(), 'A → B → A');
    await editor.write('src/live.txt', B, A);
    await until(sequence, (text) => text === 'A → B → A → B → A');
    assert.equal(await editor.timeline.locator('.arc').count(), 3);
    assert.match(
      await editor.timeline.locator('aside').innerText(),
      /Oscillating\s+Confidence 100 of 100: likely loop[^]*Line 40 rewritten 4 times\s+\+36/,
    );
    assert.doesNotMatch(await editor.timeline.locator('html').innerHTML(), /secret|compute/);

    await editor.timeline.getByRole('button', { name: 'Copy Loop Brief' }).click();
    await until(editor.clipboard, (text) => text.includes('src/live.txt, line 40'));
    await editor.timeline.locator('.spot').last().click();
    await untilAtLine(40);
  });

  it('works by keyboard, and keeps the focus through an update', async () => {
    const moved = source({ 40: 'secret(1);', 70: 'other();' });
    await editor.write('keys.txt', A, moved, A, B);
    await editor.command('ThrashWatch: Show Loop Timeline');
    await editor.timeline.getByRole('button', { name: 'Copy Loop Brief' }).focus();
    const focused = () => editor.timeline.locator(':focus').getAttribute('aria-label');
    await editor.page.keyboard.press('Tab');
    assert.match(await focused(), /^Write at .*, version C: open line 40$/);
    await editor.page.keyboard.press('ArrowLeft');
    await editor.write('keys.txt', A);
    await until(sequence, (text) => text.endsWith('C → A'));
    assert.match(await focused(), /version A, which came back: open line 70$/);
    await editor.page.keyboard.press('Enter');
    await untilAtLine(70);
  });

  it('leads to a file that loops in step, and empties on a reset', async () => {
    for (const content of [A, B, A, B, A])
      for (const file of ['ping.txt', 'pong.txt']) await editor.write(file, content);
    await editor.command('ThrashWatch: Show Loop Timeline');
    await editor.rows.filter({ hasText: 'ping.txt' }).click();
    await editor.timeline.getByRole('button', { name: 'pong.txt' }).click();
    await editor.timeline.getByRole('heading', { name: 'pong.txt' }).waitFor();
    await editor.command('ThrashWatch: Reset History and Mutes');
    await editor.timeline.locator('main').getByText('holds no history').waitFor();
  });
}
