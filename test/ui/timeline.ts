import assert from 'node:assert/strict';
import { source } from '../support/core';
import { until } from '../support/until';

const [A, B] = [source({ 40: 'secret(1);' }), source({ 40: 'secret(2);' })];

export function timelineTests(editor) {
  // Whether a flip is marked as a tool's goes by its pace, which is not ours to set here.
  const sequence = async () => (await editor.timeline.locator('.sequence').innerText()).replaceAll(' (tool)', '');
  const untilAtLine = (line) => editor.page.locator('.statusbar-item', { hasText: `Ln ${line}, Col 1` }).waitFor();

  it('opens from Show details, and follows the loop live', async () => {
    await editor.write('src/live.txt', A, B, A);
    await editor.toast('src/live.txt').getByText('Show details').click();
    assert.equal(await sequence(), 'A → B → A');
    await editor.write('src/live.txt', B, A);
    await until(sequence, (text) => text === 'A → B → A → B → A');
    assert.equal(await editor.timeline.locator('.arc').count(), 3);
    const verdict = () => editor.timeline.locator('aside').innerText();
    assert.match(
      await verdict(),
      /This is a likely loop\. .* \(oscillating\)\. The confidence in a loop is 100 of 100\.\s+How the confidence adds up$/,
    );
    await editor.timeline.locator('summary').click();
    await editor.write('src/live.txt', B);
    await until(verdict, (text) => /5 tries at line 40\s+\+45/.test(text));
    assert.doesNotMatch(await editor.timeline.locator('html').innerHTML(), /secret|compute/);

    await editor.timeline.getByRole('button', { name: 'Copy Loop Brief' }).click();
    await until(editor.clipboard, (text) => text.includes('- src/live.txt: '));
    await editor.timeline.locator('.spot').last().click();
    await untilAtLine(40);
  });

  it('works by keyboard, and keeps the focus through an update', async () => {
    const moved = source({ 40: 'secret(1);', 70: 'other();' });
    await editor.write('keys.txt', A, moved, A, B);
    await editor.command('ThrashWatch: Show Loop Timeline');
    await editor.timeline.locator('.actions button').last().focus();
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

  it('fits a 400 px group with a long path, and says when ThrashWatch is off', async () => {
    const file = `${'a-long-folder-name/'.repeat(6)}${'long'.repeat(15)}.txt`;
    await editor.write(file, A, B, A, B, A);
    await editor.command('ThrashWatch: Show Loop Timeline');
    const body = editor.timeline.locator('body');
    const spare = 1280 - (await body.evaluate(() => innerWidth));
    await editor.page.setViewportSize({ width: 400 + spare, height: 800 });
    try {
      const measure = () =>
        body.evaluate(() => {
          const svg = document.querySelector('svg');
          const scale = svg && svg.getBoundingClientRect().width / svg.viewBox.baseVal.width;
          return { width: innerWidth, spills: document.documentElement.scrollWidth > innerWidth, scale };
        });
      await until(measure, ({ width, spills, scale }) => width <= 450 && !spills && scale === 1);
      await editor.set({ 'thrashWatch.enabled': false });
      await editor.timeline.getByText('ThrashWatch is off').waitFor();
      await editor.page.screenshot({ path: 'out/timeline-narrow.png' });
    } finally {
      await editor.page.setViewportSize({ width: 1280, height: 800 });
    }
  });

  it('has Not a loop, and then follows the file’s next loop', async () => {
    await editor.write('fine.txt', A, B, A, B, A);
    await editor.command('ThrashWatch: Show Loop Timeline');
    await editor.timeline.getByRole('button', { name: 'Not a loop' }).click();
    await editor.timeline.locator('#lead', { hasText: 'you said that it was not a loop' }).waitFor();
    await editor.untilStatus('agent: calm');
    await editor.write('fine.txt', B, A, B, A);
    await editor.timeline.locator('#lead', { hasText: 'probably still looping' }).waitFor();
    assert.equal(await editor.timeline.getByText('Show changes').count(), 0);
    await editor.timeline.getByRole('button', { name: 'Connect an Agent…' }).click();
    await editor.rows.filter({ hasText: 'opencode' }).waitFor();
  });

  it('leads to a file that loops in step, and empties on a reset', async () => {
    for (const content of [A, B, A, B, A])
      for (const file of ['ping.txt', 'pong.txt']) await editor.write(file, content);
    await editor.command('ThrashWatch: Show Loop Timeline');
    await editor.rows.filter({ hasText: 'ping.txt' }).click();
    await editor.timeline.getByRole('button', { name: 'pong.txt' }).click();
    await editor.timeline.getByRole('heading', { name: 'pong.txt' }).waitFor();
    await editor.command('ThrashWatch: Reset History and Mutes');
    await editor.timeline.locator('main').getByText('has no record of writes').waitFor();
  });
}
