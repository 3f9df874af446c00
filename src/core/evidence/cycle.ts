import type { Rule } from './rule';

/**
 * The file goes round the same versions: A → B → A → B → A. Two returns in a row are needed, because A → B → A → C → A
 * is how mutation testing looks.
 */
export const cycle: Rule<'cycle'> = {
  kind: 'cycle',
  // The points are for each return to the latest version, once it has come back twice.
  points: 30,
  find({ writes }) {
    const [before, latest] = writes.filter(({ is }) => is !== 'same').slice(-2);
    if (!before?.returns || !latest || latest.returns < 2) return undefined;
    const returning = new Set(writes.filter(({ returns }) => returns > 0).map(({ version }) => version));
    const attempts = writes.filter(({ version }) => returning.has(version));
    return { count: latest.returns, times: latest.returns, attempts, shape: 'oscillating' };
  },
};
