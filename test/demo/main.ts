import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { setTimeout as sleep } from 'node:timers/promises';
import { buildExtension, packageExtension } from '../editor/build';
import { startCodeServer } from '../editor/codeServer';
import { hasDisplay, startDesktop } from '../editor/desktop';
import { createProfile } from '../editor/profile';
import { ROOT, runScript } from '../editor/tools';
import { writeFiles } from '../support/files';
import { DEMO_FILE, DEMO_WORKSPACE, FIXES } from './agent';

/** Slow enough to follow by eye, and to stay below a burst. */
const WRITE_EVERY_MS = 2000;

/** Short windows let a loop end while someone watches. The rest is longer, so that the next loop is a new one. */
const SETTINGS = { 'thrashWatch.churnWindowMinutes': 0.25, 'thrashWatch.oscillationWindowMinutes': 1 };
const REST_MS = 75_000;

runScript(async () => {
  const profile = createProfile(SETTINGS);
  writeFiles(profile.workspace, DEMO_WORKSPACE);
  const editor = await openEditor(profile);
  console.log('The demo begins when the editor is open. Press Ctrl+C to stop.');
  await Promise.race([once(editor, 'exit'), playAgent(profile)]);
});

async function playAgent(profile) {
  while (profile.logFiles().length === 0) await sleep(500);
  for (;;) {
    console.log(`The demo agent is looping on ${DEMO_FILE}.`);
    for (const fix of [...FIXES.slice(1), FIXES[0]]) {
      await sleep(WRITE_EVERY_MS);
      writeFiles(profile.workspace, { [DEMO_FILE]: fix });
    }
    console.log('It has stopped. In 15 seconds the status bar will keep that as a past loop.');
    await sleep(REST_MS);
  }
}

async function openEditor(profile) {
  buildExtension();
  const desktop = await startDesktop(profile, {
    args: [`--extensionDevelopmentPath=${ROOT}`],
    hasStarted: () => profile.logFiles().length > 0,
  });
  if (desktop) return desktop.child;
  const server = await startCodeServer(profile, { vsix: await packageExtension() });
  const url = server.urlOf(profile.workspace);
  console.log(`\nOpen ${url}\n`);
  if (hasDisplay()) {
    const opener = spawn(process.platform === 'darwin' ? 'open' : 'xdg-open', [url], {
      stdio: 'ignore',
      detached: true,
    });
    opener.on('error', () => console.log('No browser could be opened for you.')).unref();
  }
  return server.child;
}
