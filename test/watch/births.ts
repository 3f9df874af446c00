import { AsyncLocalStorage } from 'node:async_hooks';
import fs from 'node:fs';

const disk = new AsyncLocalStorage();
const { lstatSync, fstatSync, openSync } = fs;
let openedLast;

function asOnThatDisk(stats, path) {
  const birthOf = disk.getStore();
  return stats && birthOf ? Object.assign(stats, { birthtimeMs: birthOf(stats, path) }) : stats;
}

fs.lstatSync = (path, options) => asOnThatDisk(lstatSync(path, options), path);
fs.openSync = (path, ...more) => openSync((openedLast = path), ...more);
fs.fstatSync = (descriptor, options) => asOnThatDisk(fstatSync(descriptor, options), openedLast);

/** Runs `action`, and all that it sets off, with the birth times that `birthOf` gives. With none, they are the true ones. */
export const withBirths = (birthOf, action) => (birthOf || disk.getStore() ? disk.run(birthOf, action) : action());

/** NTFS hands a file's birth time on to the next file of its name. */
export function asOnNtfs() {
  const births = new Map();
  return ({ birthtimeMs }, path) => births.get(path) ?? births.set(path, birthtimeMs).get(path);
}
