/// <reference lib="dom" />
// This runs in the webview: it shows the HTML that it is sent, and reports clicks and keys.
import type { Request } from './messages';

declare function acquireVsCodeApi(): { postMessage(request: Request): void };

const extension = acquireVsCodeApi();
const main = document.querySelector('main')!;
const announcer = document.querySelector('#announcer')!;
let announced: string | undefined;
let width = 0;

const spots = (): SVGElement[] => [...main.querySelectorAll<SVGElement>('.spot')];

/** The chart is one tab stop, within which the arrow keys move. */
function makeTabStop(spot: SVGElement | undefined): void {
  for (const each of spots()) each.tabIndex = each === spot ? 0 : -1;
}

function activate(target: Element): void {
  const { action, line, key } = target.closest<HTMLElement>('[data-action]')?.dataset ?? {};
  if (action === 'open') extension.postMessage({ action, line: Number(line) });
  if (action === 'switchTo') extension.postMessage({ action, key: decodeURIComponent(key ?? '') });
  if (action === 'copyBrief' || action === 'showChanges' || action === 'dismiss' || action === 'connectAgent')
    extension.postMessage({ action });
}

function show(html: string): void {
  const focusedId = document.hasFocus() ? document.activeElement?.id : undefined;
  const isSumOpen = main.querySelector('details')?.open ?? false;
  main.innerHTML = html;
  main.querySelector('details')?.toggleAttribute('open', isSumOpen);
  const focused = focusedId ? (document.getElementById(focusedId) ?? spots()[0]) : undefined;
  makeTabStop(spots().find((spot) => spot === focused) ?? spots().at(-1));
  focused?.focus({ preventScroll: true });
  // A screen reader hears when a loop begins or ends, not of every write.
  const lead = document.querySelector('#lead');
  if (lead && lead.className !== announced) announcer.textContent = lead.textContent;
  announced = lead?.className;
}

window.addEventListener('message', ({ data }: MessageEvent<unknown>) => typeof data === 'string' && show(data));

main.addEventListener('click', ({ target }) => activate(target as Element));

main.addEventListener('keydown', (event) => {
  const all = spots();
  const index = all.indexOf(event.target as SVGElement);
  if (index < 0) return;
  const moves: Record<string, number> = {
    ArrowLeft: index - 1,
    ArrowUp: index - 1,
    ArrowRight: index + 1,
    ArrowDown: index + 1,
    Home: 0,
    End: all.length - 1,
  };
  const next = all[moves[event.key] ?? -1];
  if (next) {
    makeTabStop(next);
    next.focus();
  } else if (event.key === 'Enter' || event.key === ' ') activate(all[index]!);
  else return;
  event.preventDefault();
});

// The chart is drawn at its true size, as scaling it down would make its letters too small to read.
new ResizeObserver(() => {
  if (main.clientWidth !== width) extension.postMessage({ action: 'draw', width: (width = main.clientWidth) });
}).observe(main);
