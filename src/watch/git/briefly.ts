import { BoundedMap } from '../../boundedMap';

/**
 * Shorter than a file event takes to arrive, so an answer is never older than the write that asks
 * for it. That is why no cache here needs to hear of a change, not even one outside the workspace.
 */
const FRESH_MS = 40;

const MAX_FOLDERS = 256;

/** Lets the files of one batch of events share a look at a folder. */
export function briefly<T>(look: (folder: string) => Promise<T>): (folder: string) => Promise<T> {
  const answers = new BoundedMap<string, { at: number; answer: Promise<T> }>(MAX_FOLDERS);
  return (folder) => {
    const at = performance.now();
    const known = answers.get(folder);
    if (known && at - known.at < FRESH_MS) return known.answer;
    const answer = look(folder);
    answers.set(folder, { at, answer });
    return answer;
  };
}
