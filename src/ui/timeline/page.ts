import { randomUUID } from 'node:crypto';
import type { Assessment, FileRef, Timeline } from '../../core/types';
import { html } from '../text/escape';
import { capitalised, count, duration, NO_REASONS, reason, sequence, standing } from '../text/words';
import { chart } from './chart';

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

export function content(file: FileRef, timeline: Timeline | undefined): string {
  const title = `<h1>${html(file.label)}</h1>`;
  if (!timeline)
    return `<header>${title}</header><p id="standing">ThrashWatch holds no history for this file. New writes will show up here.</p>`;
  const { steps, assessment, inStep } = timeline;
  const writes = steps.filter(({ author }) => author === 'agent');
  const span = writes.length > 1 ? ` over ${duration(writes.at(-1)!.at - writes[0]!.at)}` : '';
  return `<header>${title}<button id="copy" data-action="copyBrief">Copy Loop Brief</button></header>
<div class="columns">
<section class="picture" aria-labelledby="writes">
<h2 id="writes">${count(writes.length, 'write')}${span}</h2>
<p class="sequence">${sequence(steps)}</p>
${chart(timeline)}
<p class="hint">A letter is a version, and an arc is a version that came back. A dashed ring is not the agent's write.
A bar is where a write landed: click it, or use the arrow keys and Enter, to open the file there.</p>
</section>
<aside aria-label="Verdict">${verdictOf(assessment)}${others(inStep)}</aside>
</div>`;
}

function verdictOf(assessment: Assessment): string {
  const { verdict, confidence, likelyLoop, evidence } = assessment;
  const rows = evidence.map(
    (piece) =>
      `<tr><td>${capitalised(reason(piece))}</td><td>${piece.weight > 0 ? '+' : '−'}${Math.abs(piece.weight)}</td></tr>`,
  );
  return `<div id="standing" class="${likelyLoop ? 'likely' : ''}">
<h2 class="verdict">${capitalised(verdict)}</h2>
<p>Confidence <strong>${confidence}</strong> of 100: ${standing(assessment)}</p>
</div>
${rows.length > 0 ? `<table><thead><tr><th scope="col">Reason</th><th scope="col">Weight</th></tr></thead><tbody>${rows.join('')}</tbody></table>` : `<p>${capitalised(NO_REASONS)}.</p>`}`;
}

function others(files: readonly FileRef[]): string {
  const items = files.map(
    ({ key, label }, i) =>
      `<li><button id="other-${i}" class="link" data-action="switchTo" data-key="${encodeURIComponent(key)}">${html(label)}</button></li>`,
  );
  return items.length > 0 ? `<h2>Looping in step</h2><ul>${items.join('')}</ul>` : '';
}
