import type { Timeline } from '../../core/types';
import { oscillationWindowMs, type Settings } from '../../settings';
import { oneLine } from './escape';
import { capitalised, count, duration, letter, lines, reason, returnsTo, sequence } from './words';

/** At three lines a file, this keeps the brief within 20 lines. */
const MAX_FILES = 4;

const REQUEST = [
  'Please stop editing for a moment. Before you change anything else:',
  '1. Say what the failed attempts rule out.',
  '2. Name the blocker.',
  '3. Either try something observably different, or ask me one concrete question.',
];

/** Plain text for an agent's chat. It holds only what was seen on disk, and a request. */
export function brief(timelines: readonly Timeline[], settings: Settings): string {
  const unlisted = timelines.length - MAX_FILES;
  return [
    'ThrashWatch, which watches the files of this workspace, saw these repeated writes:',
    ...timelines.slice(0, MAX_FILES).flatMap((timeline) => observations(timeline, settings)),
    ...(unlisted > 0 ? [`- And ${count(unlisted, 'more file')}.`] : []),
    '',
    ...REQUEST,
  ].join('\n');
}

function observations({ file, steps: allSteps, assessment }: Timeline, settings: Settings): string[] {
  const latestAt = allSteps.findLast(({ author }) => author === 'agent')?.at ?? 0;
  const steps = allSteps.filter(({ at }) => latestAt - at <= oscillationWindowMs(settings));
  const attempts = steps.filter(({ author }) => author === 'agent');
  const returned = [
    ...new Set(steps.filter((_, i) => returnsTo(steps, i) !== undefined).map(({ version }) => letter(version))),
  ];
  const where = assessment.lines && assessment.verdict !== 'productive' ? `, ${lines(assessment.lines)}` : '';
  const seen = assessment.evidence.filter(({ weight }) => weight > 0).map(reason);
  return [
    `- ${oneLine(file.label)}${where}: ${count(attempts.length, 'attempt')} over ${duration(latestAt - (attempts[0]?.at ?? latestAt))}.`,
    `  Versions, one letter for each content: ${sequence(steps)}. ${returned.length > 0 ? `${returned.join(', ')} came back.` : 'No earlier version came back.'}`,
    ...(seen.length > 0 ? [`  ${capitalised(seen.join('; '))}.`] : []),
  ];
}
