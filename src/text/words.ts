import type { Count } from '../core/evidence/rule';
import type { LineRange } from '../core/files/fileRef';

export const count = (n: number, noun: string): string => `${n} ${noun}${n === 1 ? '' : 's'}`;

export const times = (n: number): string => ['once', 'twice'][n - 1] ?? `${n} times`;

/** Goes before a number, and marks it if it is only a bound. */
export const atLeast = ({ isLowerBound }: Count): string => (isLowerBound ? 'at least ' : '');

export const capitalised = (text: string): string => text.charAt(0).toUpperCase() + text.slice(1);

export const lines = ({ first, last }: LineRange): string =>
  first === last ? `line ${first}` : `lines ${first}–${last}`;

// `Intl` would do the next two, but its first use takes some 40 ms, and would fall on the first write.

/** "a", "a and b", "a, b and c". */
export const listed = (items: readonly string[]): string =>
  items.length > 1 ? `${items.slice(0, -1).join(', ')} and ${items.at(-1)}` : items.join('');

/** Such as "03:12", in the local time. Every surface writes a time of day this way. */
export function clockTime(timeOfDay: number): string {
  const date = new Date(timeOfDay);
  return [date.getHours(), date.getMinutes()].map((part) => String(part).padStart(2, '0')).join(':');
}

export function duration(ms: number): string {
  const seconds = Math.max(1, Math.round(ms / 1000));
  if (seconds < 120) return count(seconds, 'second');
  return seconds < 7200 ? count(Math.round(seconds / 60), 'minute') : count(Math.round(seconds / 3600), 'hour');
}

export const ago = (at: number, now: number): string => `${duration(now - at)} ago`;

/** The counts that are not zero, such as "2 reverts". */
export const counts = (byNoun: Readonly<Record<string, number>>): string[] =>
  Object.entries(byNoun).flatMap(([noun, n]) => (n > 0 ? count(n, noun) : []));
