import { MIN_WRITES, type Assessment, type Judgement } from '../evidence/judge';
import { changesNothing, type Excuse, type Write } from '../evidence/write';
import type { Change } from '../lines/change';
import type { RecentWrites } from '../signals/churn';
import type { Level, Signal } from '../signals/signal';
import type { Copies } from '../work/copies';
import type { Step } from './step';

/** All that was found out about one write of the agent's. Alarms are made from this. */
export interface Written extends Judgement {
  readonly signals: readonly Signal[];
  /** How serious its signals are. A first revert alone has no level. */
  readonly level?: Level;
  readonly writes: RecentWrites;
  readonly change?: Change;
  readonly copies?: Copies;
  readonly excuse?: Excuse;
  /** The write is one of those that the evidence of a loop rests on. */
  readonly isAttempt?: boolean;
  /** The write made content that the file has not had before, and is more than a debug print. */
  readonly isNewVersion?: boolean;
  /** The write is new work, which excuses repeats in other files and ends their loops. */
  readonly isWork?: boolean;
  /** What the write's step in the timeline is to say of it. */
  readonly marks?: Pick<Step, 'isIdle' | 'isRetry' | 'isPardoned' | 'byTool' | 'undoing'>;
}

/**
 * From this confidence on, a file is suspected of a loop even without churn. At 45, honest work in the measured runs
 * was suspected too.
 */
const SUSPECTED_LOOP = 50;

/** Whether an attempt makes its file suspected though it trips no other signal, as when each test run takes minutes. */
export function isSuspectByItself(signals: readonly Signal[], writeCount: number, { confidence }: Assessment): boolean {
  return !trips(signals) && writeCount >= MIN_WRITES && confidence >= SUSPECTED_LOOP;
}

const trips = (signals: readonly Signal[]): boolean => signals.includes('oscillation') || signals.includes('churn');

/**
 * How serious a write's signals are. Oscillation and churn are only `busy` if nothing points to a loop: the write has
 * an excuse, or the evidence is weak and no try was thrown away. Adding a print and taking it out again is an example.
 */
export function levelOf(signals: readonly Signal[], write: Write, { verdict }: Assessment): Level | undefined {
  const { excuse, edit } = write;
  if (signals.includes('likelyLoop')) return 'likely';
  if (signals.includes('suspectedLoop')) return 'suspected';
  if (!trips(signals)) return undefined;
  const wentBack = signals.includes('oscillation') || signals.includes('firstRevert');
  const mayBeTry = !edit || edit.retriesAfter > 0 || changesNothing(write);
  return !excuse && ((wentBack && mayBeTry) || verdict !== 'noSign') ? 'suspected' : 'busy';
}
