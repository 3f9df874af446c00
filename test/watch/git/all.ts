import fs from 'node:fs';
import { agentsCases } from './agents';
import { commandsCases } from './commands';
import { scaleCases } from './scale';
import { setUpsCases } from './setUps';
import { slowCases } from './slow';

/** Every git case, under one system's events. `birthOf` gives a file's birth time as some other disk would. */
export function gitCases(title, { system, birthOf }) {
  describe(title, function () {
    this.ctx.rigOptions = { system };
    if (birthOf) withBirths(birthOf);
    for (const cases of [commandsCases, agentsCases, setUpsCases, scaleCases, slowCases]) cases();
  });
}

export function withBirths(birthOf) {
  const { lstatSync, fstatSync, openSync } = fs;
  let openedLast;
  const changed = (stats, path) => stats && Object.assign(stats, { birthtimeMs: birthOf(stats, path) });
  before(() => {
    fs.lstatSync = (path, options) => changed(lstatSync(path, options), path);
    fs.openSync = (path, ...more) => openSync((openedLast = path), ...more);
    fs.fstatSync = (descriptor, options) => changed(fstatSync(descriptor, options), openedLast);
  });
  after(() => Object.assign(fs, { lstatSync, fstatSync, openSync }));
}
