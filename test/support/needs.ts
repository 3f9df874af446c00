import { lstatSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { scratchFolder } from '../editor/cleanUp';
import { MissingTool } from '../editor/tools';

/**
 * Returns what `find` gives. If that is missing on this machine, the test is skipped, or in a `before` hook its whole
 * suite. The reason joins each title, as that is all of a test that comes back from one of mocha's workers.
 */
export function need(context, find) {
  try {
    return find();
  } catch (error) {
    if (!(error instanceof MissingTool)) throw error;
    const addReason = (test) => (test.title += `\n  ${error.message}`);
    if (context.test.type === 'test') addReason(context.test);
    else context.test.parent.eachTest(addReason);
    return context.skip();
  }
}

export function linux() {
  if (process.platform !== 'linux') throw new MissingTool('This needs Linux, which a container or WSL can give.');
}

export function unix() {
  if (process.platform === 'win32') throw new MissingTool('This needs Linux or macOS. On Windows, run it in WSL.');
}

/** Windows allows a junction, which is a link to a folder, to every user. */
export const junctions = () => symbolicLinks('junction');

export function symbolicLinks(type) {
  const link = join(scratchFolder(), 'link');
  try {
    symlinkSync(scratchFolder(), link, type);
    if (lstatSync(link).isSymbolicLink()) return;
  } catch {
    // Windows refuses, while Wine only pretends to make one.
  }
  throw new MissingTool('This needs symbolic links. On Windows, turn on Developer Mode. Wine has none.');
}
