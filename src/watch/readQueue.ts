import type { Time } from './time';
import type { ReadRequest } from './types';

/** Room for all tracked files and more. */
const MAX_WAITING = 2000;

const MAX_TRIES = 5;

/** An agent's patch seldom has this many files, and a checkout that takes any time has more. */
const MANY_FILES = 8;

/** Reads one file in each turn of the event loop, so that a long queue holds up no other extension. */
export class ReadQueue {
  readonly waiting = new Map<string, ReadRequest & { tries?: number }>();
  private isLong = false;
  private next?: NodeJS.Immediate;
  private retry?: NodeJS.Timeout;

  constructor(
    private readonly time: Time,
    /** Says `false` if the file is busy, and should be tried again. */
    private readonly readFile: (request: ReadRequest, isLastTry: boolean) => boolean,
  ) {}

  /** Says `false` if there is no room. */
  add(request: ReadRequest): boolean {
    const earlier = this.waiting.get(request.file.key);
    if (!earlier && this.waiting.size >= MAX_WAITING) return false;
    // One read serves all requests that wait, but must not lose that the file was saved, or is new.
    const keepsCause = earlier?.cause === 'save' || (earlier?.cause === 'create' && request.cause !== 'save');
    this.waiting.set(
      request.file.key,
      keepsCause
        ? {
            ...request,
            cause: earlier.cause,
            saver: request.saver === 'user' ? 'user' : (earlier.saver ?? request.saver),
          }
        : request,
    );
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
