import type { Count, TimedCount } from '../core/basics/count';
import type { LineRange } from '../core/basics/lineRange';

export const count = (n: number, noun: string): string => `${n} ${noun}${n === 1 ? '' : 's'}`;

export const times = (n: number): string => ['once', 'twice'][n - 1] ?? `${n} times`;

/** Goes before a number, and marks it if it is only a bound. */
export const atLeast = ({ isLowerBound }: Count): string => (isLowerBound ? 'at least ' : '');

export const capitalised = (text: string): string => text.charAt(0).toUpperCase() + text.slice(1);

export const lines = ({ first, last }: LineRange): string =>
  first === last ? `line ${first}` : `lines ${first}–${last}`;

/** Making a formatter takes milliseconds, so each is made when it is first needed. */
let listFormat: Intl.ListFormat | undefined;
let timeFormat: Intl.DateTimeFormat | undefined;

/** "a", "a and b", "a, b and c". */
export const listed = (items: readonly string[]): string => (listFormat ??= new Intl.ListFormat('en-GB')).format(items);

export function duration(ms: number): string {
  const seconds = Math.max(1, Math.round(ms / 1000));
  if (seconds < 120) return count(seconds, 'second');
  return seconds < 7200 ? count(Math.round(seconds / 60), 'minute') : count(Math.round(seconds / 3600), 'hour');
}

/** Such as "at least 9 times in 16 seconds". */
export const howOften = (tally: TimedCount): string =>
  `${atLeast(tally)}${times(tally.count)} in ${duration(tally.lastAt - tally.firstAt)}`;

export const ago = (at: number, now: number): string => `${duration(now - at)} ago`;

/** Such as "2 reverts" or "at least 2 reverts". */
export const howMany = (number: Count, noun: string): string => atLeast(number) + count(number.count, noun);

/** Such as "03:12", in the local time. */
export const clockTime = (timeOfDay: number): string =>
  (timeFormat ??= new Intl.DateTimeFormat('en-GB', { timeStyle: 'short' })).format(timeOfDay);
