import { gitCases } from './git/all';

/** NTFS hands a file's birth time on to the next file of its name. */
const births = new Map();
const birthOf = ({ birthtimeMs }, path) => births.get(path) ?? births.set(path, birthtimeMs).get(path);

gitCases('with the events and the birth times of Windows', { system: 'win32', birthOf });
