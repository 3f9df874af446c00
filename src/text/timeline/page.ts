import { randomUUID } from 'node:crypto';
import { isOpen, type Alarm } from '../../core/alarms/alarm';
import type { FileRef } from '../../core/basics/fileRef';
import type { Step } from '../../core/files/step';
import { hasBrief } from '../../core/surfaces/reports';
import type { Timeline, View } from '../../core/surfaces/views';
import { html } from '../escape';
import { BUTTONS } from '../forUser/warnings';
import { copyNames, fullName, nameOf } from '../names';
import { ending, fight, formatterHint, mainFact, news, toldStory } from '../story';
import { reasons, verdict } from '../verdict';
import { letter, returnsTo, withVersionsInOrder } from '../versions';
import { capitalised, count, duration } from '../words';
import { chart, stepsThatFit, writerOf, type Canvas } from './chart';

const WRITERS = { agent: '', open: ' (opened)', user: ' (you)', git: ' (git)', tool: ' (tool)' };

const COPY_BRIEF = '<button id="copy" data-action="copyBrief">Copy Loop Brief</button>';
const DISMISS = `<button id="dismiss" class="secondary" data-action="dismiss">${BUTTONS.dismiss}</button>`;
const SHOW_CHANGES = '<button id="changes" class="secondary" data-action="showChanges">Show changes</button>';
const CONNECT_AGENT = '<button id="connect" class="link" data-action="connectAgent">Connect an Agent…</button>';

/** The document around the content. It may load its own script and style sheet, and nothing else. */
export function shell(cspSource: string, assets: string): string {
  const nonce = randomUUID();
  return `<!DOCTYPE html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src ${cspSource}; script-src 'nonce-${nonce}'; base-uri 'none'; form-action 'none'">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>Loop timeline</title>
<link rel="stylesheet" href="${html(assets)}/style.css">
</head>
<body>
<main></main>
<p id="announcer" role="status"></p>
<script nonce="${nonce}" src="${html(assets)}/script.js"></script>
</body>
</html>`;
}

/** `isCommitted` says that there is a last commit to compare the file with. */
export function content(
  file: FileRef,
  timeline: Timeline | undefined,
  view: View,
  canvas: Canvas,
  isCommitted = false,
): string {
  const named = timeline?.alarm ?? { file };
  const [name, path] = [nameOf(named), fullName(named, view)];
  const header = `<h1>${html(name)}</h1>${path === name ? '' : `<p class="path">${html(path)}</p>`}`;
  const off = view.settings.enabled
    ? ''
    : '<p class="notice">ThrashWatch is off, so no new writes show up here. Run “ThrashWatch: Toggle Enabled” to turn it on.</p>';
  if (!timeline) {
    const promise = view.settings.enabled ? ' New writes will show up here.' : '';
    return `${header}${off}<p id="lead">ThrashWatch has no record of writes to this file.${promise}</p>`;
  }
  const { alarm } = timeline;
  const loop = alarm && hasBrief(alarm) ? alarm : undefined;
  const [cause, told, copies] = [alarm && fight(alarm), alarm && toldStory(alarm), alarm?.copies];
  const wasTold = [alarm, ...timeline.inStep].some((each) => each?.tellings.length);
  const actions = [
    loop && COPY_BRIEF,
    isCommitted && SHOW_CHANGES,
    loop && DISMISS,
    loop?.level === 'likely' && !wasTold && CONNECT_AGENT,
  ];
  return `${header}${off}
<p id="lead" class="${alarm?.level === 'likely' && isOpen(alarm) ? 'likely' : ''}">${lead(timeline)}</p>
${cause ? `<p>${capitalised(cause)}.</p>` : ''}
${told ? `<p id="told">${html(told)}</p>` : ''}
${actions.some(Boolean) ? `<p class="actions">${actions.filter(Boolean).join('')}</p>` : ''}
${copies ? `<h2>The files</h2><p class="path">${html(copyNames(copies, (each) => fullName({ file: each }, view)))}</p>` : picture(timeline, canvas)}
${others(timeline.inStep, view)}
${verdictOf(timeline)}`;
}

function lead({ alarm, assessment }: Timeline): string {
  // Another file's timeline may link to this one a write or two before it has an alarm of its own.
  if (!alarm)
    return assessment.verdict === 'noSign'
      ? 'ThrashWatch has noticed nothing unusual in this file.'
      : 'This file is not in a loop of its own yet.';
  const end = alarm.level !== 'busy' || alarm.ending === 'dismissed' ? ending(alarm) : undefined;
  if (alarm.level !== 'likely') return capitalised(news(alarm, 'this file')) + (end ? ` Then ${end}.` : '');
  return `${mainFact(alarm).sentence}, and ${end ? `then ${end}` : 'the agent is probably still looping'}.${formatterHint(alarm)}`;
}

function picture(timeline: Timeline, canvas: Canvas): string {
  const steps = withVersionsInOrder(stepsThatFit(timeline.steps, canvas.width));
  const cameBack = steps.some((_, i) => returnsTo(steps, i) !== undefined);
  const hints = [
    `Each letter stands for one version of the file${cameBack ? ', and an arc shows a version that came back' : ''}.`,
    steps.some((step) => writerOf(step) !== 'agent') && 'A dashed ring marks a version that the agent did not write.',
    steps.some(({ landed }) => landed?.length) &&
      'A bar shows which lines a write changed. Click it, or use the arrow keys and Enter, to open the file there.',
    steps.some(({ author, landed }) => author === 'agent' && !landed) &&
      'A write has no bar if it could not be compared with the version before it, as is usual for the first. It may have changed the same lines, so their count says “at least”.',
  ];
  return `<section aria-labelledby="writes">
<h2 id="writes">${writesHeading(steps)}</h2>
${cameBack ? `<p class="sequence">${chain(steps)}</p>` : ''}
${chart({ ...timeline, steps }, canvas)}
<p class="hint">${hints.filter(Boolean).join(' ')}</p>
</section>`;
}

/** "A → B → A (git) → B". */
const chain = (steps: readonly Step[]): string =>
  steps.map((step) => letter(step.version) + WRITERS[writerOf(step)]).join(' → ');

function writesHeading(steps: readonly Step[]): string {
  const writes = steps.filter(({ author }) => author === 'agent');
  const total = steps.at(-1)!.write;
  if (writes.length === 0) return total > 0 ? 'Versions since the agent last wrote' : 'No writes by an agent';
  const span = writes.length > 1 ? ` over ${duration(writes.at(-1)!.at - writes[0]!.at)}` : '';
  return writes.length < total
    ? `The last ${writes.length} of ${total} writes${span && `,${span}`}`
    : count(total, 'write') + span;
}

function verdictOf({ assessment, alarm }: Timeline): string {
  const { confidence, evidence } = assessment;
  const sum = evidence.reduce((total, { weight }) => total + weight, 0);
  const rows = reasons(assessment).map((reason, i) => {
    const weight = evidence[i]?.weight ?? 0;
    return `<tr><td>${capitalised(reason)}</td><td>${weight < 0 ? '−' : '+'}${Math.abs(weight)}</td></tr>`;
  });
  const table = `<table><thead><tr><th scope="col">Reason</th><th scope="col">Points</th></tr></thead>
<tbody>${rows.join('')}</tbody>
<tfoot><tr><td>Confidence${sum > confidence ? ', which is never more than 100' : ''}</td><td>${confidence}</td></tr></tfoot></table>`;
  return `<aside aria-labelledby="verdict">
<h2 id="verdict">${alarm?.writes ? 'How sure ThrashWatch was at the height of the loop' : 'How sure ThrashWatch is'}</h2>
<p>${verdict(assessment, alarm !== undefined && alarm.level !== 'busy')}</p>
${evidence.length > 0 ? `<details><summary id="sum">How the confidence adds up</summary>${table}</details>` : ''}
</aside>`;
}

function others(alarms: readonly Alarm[], view: View): string {
  const items = alarms.map(
    (alarm, i) =>
      `<li><button id="other-${i}" class="link" data-action="switchTo" data-key="${encodeURIComponent(alarm.file.key)}">${html(fullName(alarm, view))}</button></li>`,
  );
  return items.length > 0
    ? `<h2>Other files that the agent kept changing at the same time</h2><ul>${items.join('')}</ul>`
    : '';
}
