import type { FileRef } from '../../core/basics/fileRef';
import type { Time } from '../time';
import type { ReadRequest, Stage } from '../types';

/** Room for all files that have a history, and more. */
const MAX_WAITING = 2000;

/** Another extension may open every file there is. Baselines must not crowd out the writes. */
const MAX_WITH_BASELINES = 200;

const MAX_TRIES = 5;

/** An agent's patch seldom has this many files, and a checkout that takes any time has more. */
const MANY_FILES = 8;

/** Reads one file in each turn of the event loop, so that a long queue holds up no other extension. */
export class ReadQueue implements Stage {
  private readonly waiting = new Map<string, ReadRequest & { tries?: number }>();
  private isLong = false;
  private next?: NodeJS.Immediate;
  private retry?: NodeJS.Timeout;

  constructor(
    private readonly time: Time,
    /** Says `false` if the file is busy, and should be tried again. */
    private readonly readFile: (request: ReadRequest, isLastTry: boolean) => boolean,
  ) {}

  get files(): FileRef[] {
    return [...this.waiting.values()].map(({ file }) => file);
  }

  drop(key: string): void {
    this.waiting.delete(key);
  }

  hasRoomForBaseline(key: string): boolean {
    return this.waiting.size < MAX_WITH_BASELINES && !this.waiting.has(key);
  }

  /** Says `false` if there is no room. */
  add(request: ReadRequest): boolean {
    const earlier = this.waiting.get(request.file.key);
    if (!earlier && this.waiting.size >= MAX_WAITING) return false;
    // One read serves all requests that wait, but must not lose that the file was saved, or is new.
    const keepsCause = earlier?.cause === 'save' || (earlier?.cause === 'create' && request.cause !== 'save');
    const saver = request.saver === 'user' ? 'user' : (earlier?.saver ?? request.saver);
    this.waiting.set(request.file.key, keepsCause ? { ...request, cause: earlier.cause, saver } : request);
    this.schedule();
    return true;
  }

  private schedule(): void {
    this.next ??= setImmediate(() => {
      this.next = undefined;
      const [request] = this.waiting.values();
      this.isLong = request !== undefined && (this.isLong || this.waiting.size >= MANY_FILES);
      if (!request) return;
      const tries = (request.tries ?? 0) + 1;
      this.waiting.delete(request.file.key);
      const isOneOfMany = request.isOneOfMany || this.isLong;
      if (this.readFile({ ...request, isOneOfMany }, tries === MAX_TRIES) || tries === MAX_TRIES)
        return this.schedule();
      this.waiting.set(request.file.key, { ...request, tries });
      clearTimeout(this.retry);
      this.retry = setTimeout(() => this.schedule(), this.time.pollMs);
    });
  }
}
