import { MIN_WRITES, type Assessment, type Judgement } from '../evidence/judge';
import { changesNothing, type Excuse, type Write } from '../evidence/write';
import type { Change } from '../lines/change';
import type { RecentWrites } from '../signals/churn';
import type { Level, Signal } from '../signals/signal';
import type { Copies } from '../work/copies';
import type { Step } from './step';

/** What came of one write of the agent. The alarms are made from this. */
export interface Written extends Judgement {
  readonly signals: readonly Signal[];
  /** What its signals amount to. A first revert alone amounts to nothing. */
  readonly level?: Level;
  readonly writes: RecentWrites;
  readonly change?: Change;
  readonly copies?: Copies;
  readonly excuse?: Excuse;
  /** It is one of the writes that make the file suspect. */
  readonly isAttempt?: boolean;
  readonly isNewVersion?: boolean;
  /** It is new work, which excuses repeats in other files and ends their loops. */
  readonly isWork?: boolean;
  /** What its entry in the timeline says of it. */
  readonly marks?: Pick<Step, 'isIdle' | 'isRetry' | 'isPardoned' | 'byTool' | 'undoing'>;
}

/** From this confidence, an attempt needs no churn. At 45, real work is suspected too. */
const SUSPECTED_LOOP = 50;

/** Whether an attempt makes its file suspected where no other signal does, as when each test run takes minutes. */
export function isSuspectByItself(signals: readonly Signal[], writeCount: number, { confidence }: Assessment): boolean {
  return !trips(signals) && writeCount >= MIN_WRITES && confidence >= SUSPECTED_LOOP;
}

const trips = (signals: readonly Signal[]): boolean => signals.includes('oscillation') || signals.includes('churn');

/** Churn is only busy if nothing in it points to a loop, and so is going back with no try in it, or what a tool does. */
export function levelOf(signals: readonly Signal[], write: Write, { verdict }: Assessment): Level | undefined {
  const { excuse, edit } = write;
  if (signals.includes('likelyLoop')) return 'likely';
  if (signals.includes('suspectedLoop')) return 'suspected';
  if (!trips(signals)) return undefined;
  const wentBack = signals.includes('oscillation') || signals.includes('firstRevert');
  const mayBeTry = !edit || edit.retriesAfter > 0 || changesNothing(write);
  return !excuse && ((wentBack && mayBeTry) || verdict !== 'noSign') ? 'suspected' : 'busy';
}
