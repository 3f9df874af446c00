import type { Signal } from './signal';

// Oscillation is a file that goes back to an earlier version: A → B → A, or a longer cycle such as A → B → C → A.
// A version is known by the hash of the whole file.
//
// A baseline is a version that the agent did not write, such as what the file held when it was opened. The first
// return to a baseline is only a "first revert". If the file goes back to it again, that is oscillation.

interface Known {
  readonly sha1: string;
  readonly version: number;
  /** When this version was last written. For a baseline, it is when the agent replaced it. */
  readonly at: number;
  /** The agent did not write this version, or wrote it too long ago for it to be part of its present work. */
  readonly isBaseline: boolean;
  /** How often a write has gone back to this version. */
  readonly returns: number;
  /** When the agent last wrote this version with a write that counts toward oscillation. */
  readonly countedAt?: number;
}

/** What a write's content is, compared with the file's earlier versions. */
export interface Arrival {
  readonly version: number;
  /**
   * `same` is the version that the file held already. `baseline` and `earlier` both go back to a version before that.
   */
  readonly is: 'new' | 'same' | 'baseline' | 'earlier';
  /** How often the file has now gone back to this version. */
  readonly returns: number;
  /** The write went back to a version that the agent has written before. */
  readonly isOscillation?: boolean;
}

export const goesBack = ({ is }: Arrival): boolean => is === 'baseline' || is === 'earlier';

export const signalOfGoingBack = ({ isOscillation }: Arrival): Signal =>
  isOscillation ? 'oscillation' : 'firstRevert';

/** The hashes of one file's different versions, with the current one last. */
export class VersionHistory {
  private known: Known[] = [];
  private versionsSeen = 0;

  get current(): string | undefined {
    return this.known.at(-1)?.sha1;
  }

  /** Takes a write of the agent's. Versions from before the time `since` are not compared. */
  write(sha1: string, at: number, since: number, isCounted: boolean): Arrival {
    const current = this.known.at(-1);
    // The file held its current version until now, so going back to it counts however old it is. It becomes a baseline.
    if (current && (current.isBaseline || current.at < since))
      this.put({ ...current, at, isBaseline: true, returns: 0, countedAt: undefined });
    const match = this.known.find((known) => known.sha1 === sha1);
    const version = match?.version ?? this.versionsSeen++;
    const isSame = match !== undefined && sha1 === current?.sha1;
    const isBack = match !== undefined && !isSame && match.at >= since;
    const returns = isSame || isBack ? match.returns + Number(isBack) : 0;
    this.put({ sha1, version, at, isBaseline: false, returns, countedAt: isCounted ? at : match?.countedAt });
    const is = isSame ? 'same' : !isBack ? 'new' : match.isBaseline ? 'baseline' : 'earlier';
    return { version, is, returns, isOscillation: isBack && (match.countedAt ?? -Infinity) >= since };
  }

  /**
   * Takes a version that the agent did not write, and returns its number. Only the latest baseline is kept, so that a
   * long rebase cannot push the agent's versions out of the history.
   */
  baseline(sha1: string, at: number, since: number): number {
    const match = this.known.find((known) => known.sha1 === sha1);
    const version = match?.version ?? this.versionsSeen++;
    this.known = this.known.filter((known) => !known.isBaseline);
    const wasWrittenByAgent = match && !match.isBaseline && match.at >= since;
    this.put(wasWrittenByAgent ? match : { sha1, version, at, isBaseline: true, returns: 0 });
    return version;
  }

  trim(historyLength: number): void {
    this.known = this.known.slice(-historyLength);
  }

  private put(entry: Known): void {
    this.known = [...this.known.filter((known) => known.sha1 !== entry.sha1), entry];
  }
}
