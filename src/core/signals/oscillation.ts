import type { Signal } from './signal';

// Oscillation is a file that goes back to an earlier version: A → B → A, or a longer cycle such as A → B → C → A.
// A version is known by the hash of the whole file.
//
// A baseline is a version that the agent did not write, such as what the file held when it was opened. The first
// return to a baseline is only a "first revert". If the file goes back to it again, that is oscillation.

interface Known {
  readonly sha1: string;
  readonly version: number;
  /** When it was last written or, for a baseline, when it was replaced. */
  readonly at: number;
  /** It is not part of the agent's present work. */
  readonly isBaseline: boolean;
  /** How often a write has gone back to it. */
  readonly returns: number;
  /** When a write that counts toward oscillation last made it. */
  readonly countedAt?: number;
}

export interface Arrival {
  readonly version: number;
  /** How the content relates to the versions before it. */
  readonly is: 'new' | 'same' | 'baseline' | 'earlier';
  /** How often the file has now gone back to this version. */
  readonly returns: number;
  /** It is an earlier version, and one that a counted write made. */
  readonly isOscillation?: boolean;
}

export const goesBack = ({ is }: Arrival): boolean => is === 'baseline' || is === 'earlier';

export const signalOfGoingBack = ({ isOscillation }: Arrival): Signal =>
  isOscillation ? 'oscillation' : 'firstRevert';

/** The distinct whole-file hashes of one file, the current one last. */
export class VersionHistory {
  private known: Known[] = [];
  private versionsSeen = 0;

  get current(): string | undefined {
    return this.known.at(-1)?.sha1;
  }

  /** Takes an external write. Versions from before `since` are not compared. */
  write(sha1: string, at: number, since: number, isCounted: boolean): Arrival {
    const current = this.known.at(-1);
    // However long ago it came, this was the file's content until now: what an agent starts from is a baseline.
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

  /** Takes a version that is not the agent's. Only the latest is kept, so a long rebase evicts nothing. */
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
