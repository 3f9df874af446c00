import type { Stats } from 'node:fs';
import { statIfThere } from '../disk';
import type { Places } from '../places';
import type { Cause, Context, Reading, ReadRequest } from '../types';
import { isAttributeChange, read, whyNotRead } from './read';

/** Where a file goes once it has been looked at. */
interface AfterReading {
  file(reading: Reading): void;
  folder(path: string, stats: Stats): void;
}

/** Turns a request into a reading. */
export class Reader {
  /** When watching began, or began afresh. No earlier write is waited for. */
  private startedAt: number;

  constructor(
    private readonly context: Context,
    private readonly places: Places,
    private readonly maxBytes: () => number,
    private readonly next: AfterReading,
  ) {
    this.startedAt = context.time.wall();
  }

  /** Says `false` if the file is busy, and should be tried again. */
  readFile({ cause, ...request }: ReadRequest, isLastTry: boolean): boolean {
    const { core, log, salt, time } = this.context;
    const { file } = request;
    const result = read(file.path, this.maxBytes(), salt);
    if (result.kind === 'folder') {
      this.next.folder(file.path, result.stats);
    } else if (result.kind === 'refused') {
      if (result.isBusy && !isLastTry) return false;
      if (cause !== 'open') log.notCounted(file, result.why);
    } else if (result.content && !core.hasHistory(file.key) && isAttributeChange(cause, result.content.stats, time)) {
      log.notCounted(file, { kind: 'attributes' });
    } else if (cause !== 'open' || !this.awaitsItsEvent(result.content?.stats)) {
      this.next.file({
        ...request,
        ...this.places.settle(file),
        content: result.content,
        writer: cause === 'open' ? cause : request.saver,
      });
    }
    return true;
  }

  /** Looks at a file without reading it. It gives nothing for a change that would not be counted. */
  peek(path: string, cause: Cause): Stats | undefined {
    const stats = statIfThere(path);
    const isSkipped =
      !stats || whyNotRead(stats, this.maxBytes()) || isAttributeChange(cause, stats, this.context.time);
    return isSkipped ? undefined : stats;
  }

  restart(): void {
    this.startedAt = this.context.time.wall();
  }

  /** Taking a fresh version for a baseline would swallow the write whose event is on its way. */
  private awaitsItsEvent(stats: Stats | undefined): boolean {
    const { time } = this.context;
    return !stats || (stats.ctimeMs >= this.startedAt && Math.abs(time.wall() - stats.ctimeMs) < time.overdueMs);
  }
}
