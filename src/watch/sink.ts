import type { Detector } from '../core/detector';
import type { FileRef, Input, Outcome } from '../core/types';

/** Where watching delivers what it finds. */
export interface Sink {
  readonly core: {
    readonly detector: Pick<Detector, 'tracks' | 'hasSeen' | 'trackedFiles' | 'knownFiles'>;
    apply(input: Input): Outcome;
  };
  readonly log: {
    /** `why` is a function because a flood asks often, and the log seldom wants to know. */
    notCounted(file: FileRef, why: () => string | undefined): void;
    floodEnded(unread: number): void;
  };
}
