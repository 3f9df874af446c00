import { posix } from 'node:path';
import type { Entry, Listing } from '../core/views';
import { kindOf } from '../core/work/kinds';
import { inert } from './escape';
import { fileName, fullName, nameOf, pathOf, treeSuffix, type Workspace } from './names';
import { burst, loopNews, STATES, toldStory } from './story';
import { ago, capitalised, count, counts, listed } from './words';

export interface RowText {
  readonly label: string;
  readonly description: string;
  readonly detail?: string;
}

/** The sections of Show Loop Events, in order. */
export const SECTIONS = {
  looping: 'looping now',
  earlier: 'earlier',
  signals: 'other signals',
  muted: 'muted',
} as const;

export type Section = keyof typeof SECTIONS;

const ICONS: Record<Section, string> = {
  looping: 'warning',
  earlier: 'history',
  signals: 'pulse',
  muted: 'bell-slash',
};

export function row(entry: Entry, section: Section, workspace: Workspace, now: number): RowText {
  const file = entry.loop?.copies?.files[0] ?? entry.file;
  const folder = (posix.parse(pathOf(file, workspace)).dir + treeSuffix(file, workspace)).trimStart();
  const { state, at, facts } = newsOf(entry);
  const parts = [folder, section === 'muted' ? 'muted' : state, at !== undefined && ago(at, now)];
  return {
    label: `$(${ICONS[section]}) ${inert(nameOf(entry.loop ?? entry))}`,
    description: inert(parts.filter(Boolean).join(' · ')),
    detail: facts.join(' · ') || undefined,
  };
}

export function burstRow(
  { count: bursts, latest }: NonNullable<Listing['bursts']>,
  workspace: Workspace,
  now: number,
): RowText {
  return {
    label: `$(files) ${inert(listed(latest.files.map(fileName))) || 'many files'}`,
    description: `${count(bursts, 'burst')} · ${ago(latest.at, now)}`,
    detail: inert(burst(latest, listed(latest.files.map((file) => fullName({ file }, workspace))))),
  };
}

function newsOf({ loop, tally }: Entry): { state?: string; at?: number; facts: string[] } {
  if (loop) {
    const totals = counts({ attempt: loop.attempts, revert: loop.reverts, 'churn alert': loop.churnAlerts });
    const told = toldStory(loop);
    const facts = [capitalised(loopNews(loop)), ...(told ? [told] : []), ...totals];
    return { state: STATES[loop.state], at: loop.endedAt, facts };
  }
  if (!tally) return { facts: [] };
  const outlook = tally.latest.isOrdinary ? 'looks like ordinary work' : 'too early to call it a loop';
  return {
    state: tally.latest.noise && kindOf(tally.latest.file) !== 'source' ? 'looks like the output of a tool' : outlook,
    at: tally.latest.at,
    facts: counts({ revert: tally.reverts, 'churn alert': tally.churnAlerts, burst: tally.bursts }),
  };
}
