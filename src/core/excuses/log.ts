import type { FileRef } from '../basics/fileRef';
import { kindOf } from '../work/kinds';

// A log gains the same lines at its end again and again, such as "retrying" and "refused". In source code, that would
// be an agent that adds one block over and over.

/** No agent runs a test and writes again within this time, so writes that are closer together come from a program. */
export const NO_RUN_MS = 1000;

/**
 * Whether lines that are added at the file's end are to be taken for log lines. `gapMs` is the time since its last
 * write.
 */
export const mayBeLog = (file: FileRef, gapMs: number): boolean => kindOf(file) === 'log' || gapMs < NO_RUN_MS;
