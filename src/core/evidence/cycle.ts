import type { Rule } from './rule';

/** A version comes back while others do too. Returning to one version between new ones is mutation testing. */
export const cycle: Rule<'cycle'> = {
  kind: 'cycle',
  // For each return to one version. The second closes a second lap.
  points: 30,
  find({ writes }) {
    const [before, latest] = writes.filter(({ is }) => is !== 'same').slice(-2);
    if (!before?.returns || !latest || latest.returns < 2) return undefined;
    const returning = new Set(writes.filter(({ returns }) => returns > 0).map(({ version }) => version));
    const attempts = writes.filter(({ version }) => returning.has(version));
    return { count: latest.returns, times: latest.returns, attempts, shape: 'oscillating' };
  },
};
