import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { buildExtension, packageExtension } from '../editor/build';
import { startProgram } from '../editor/cleanUp';
import { startCodeServer } from '../editor/codeServer';
import { desktopArgs, desktopPath, hasDisplay } from '../editor/desktop';
import { createProfile } from '../editor/profile';
import { ROOT, runScript } from '../editor/tools';
import { writeFiles } from '../support/files';
import { DEMO_FILE, DEMO_WORKSPACE, FIXES } from './agent';

/** Slow enough to follow by eye, and to stay below a burst. */
const WRITE_EVERY_MS = 2000;

runScript(async () => {
  // A short churn window brings the warning back for whoever missed it.
  const profile = createProfile({ 'thrashWatch.churnWindowMinutes': 1 });
  writeFiles(profile.workspace, DEMO_WORKSPACE);
  const editor = await openEditor(profile);
  let writes = 0;
  setInterval(() => writeFiles(profile.workspace, { [DEMO_FILE]: FIXES[++writes % FIXES.length] }), WRITE_EVERY_MS);
  console.log(`A demo agent is looping on ${DEMO_FILE}. Press Ctrl+C to stop.`);
  await once(editor, 'exit');
});

async function openEditor(profile) {
  const desktop = await desktopPath();
  if (desktop) {
    buildExtension();
    // VS Code's own terminal may set this, which would start the editor as plain Node.
    const env = { ...process.env, ELECTRON_RUN_AS_NODE: undefined };
    return startProgram(desktop, [...desktopArgs(profile), `--extensionDevelopmentPath=${ROOT}`], {
      env,
      stdio: 'ignore',
    }).child;
  }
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
