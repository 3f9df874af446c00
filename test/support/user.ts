import assert from 'node:assert/strict';
import { filesOf } from '../../src/core/alarms/alarm';
import { BURST_ID } from '../../src/core/signals/burst';
import { hasBrief } from '../../src/core/surfaces/reports';
import { brief, briefOnBurst, noBrief } from '../../src/text/forAgent/brief';
import { inSections, row } from '../../src/text/forUser/rows';
import { status } from '../../src/text/forUser/status';
import { BUTTONS, warning } from '../../src/text/forUser/warnings';
import { content } from '../../src/text/timeline/page';
import { burstRowOf } from './surfaces';

const NONSENSE = /NaN|undefined|Infinity|\bnull\b|\[object|\b0 (more )?writes|last 0 of/;

/** The editor shows this many warnings, and they stay for as long as no one answers them. */
const TOASTS = 3;

/**
 * Someone who reads the texts of a run's surfaces, and asks the core for whatever their links and buttons offer. This
 * does not run the handlers in `src/ui`, which need an editor: the tests in `test/ui` click those.
 *
 * A link only shows something, so `lookAround` follows them all. A button changes something, so `lookAround` returns
 * the buttons, to be pressed one at a time.
 */
export class User {
  toasts = [];
  /** The subject of the timeline that was left open. */
  panel;
  /** The kinds of link that were followed and of button that were pressed. */
  done = new Set();

  constructor(run, set, width) {
    Object.assign(this, { run, set, width, reports: run.detector.reports });
  }

  notify(warnings) {
    const shown = warnings.map((news) => ({ news, ...warning(news, this.run.view()) }));
    this.toasts = [...this.toasts, ...shown].slice(-TOASTS);
  }

  lookAround() {
    this.buttons = new Map();
    this.pages = new Set();
    this.tooltip();
    this.list();
    for (const toast of this.toasts) this.toast(toast);
    if (this.panel) this.panel = this.page(this.panel, 'left open');
    return this.buttons;
  }

  /** Presses one button of one kind. Picking the kind first keeps the rare ones from being crowded out. */
  press(kindIndex, index) {
    const kinds = [...this.lookAround()];
    if (kinds.length === 0) return {};
    const [kind, buttons] = kinds[kindIndex % kinds.length];
    this.done.add(kind);
    return buttons[index % buttons.length]();
  }

  offer(kind, press) {
    this.buttons.set(kind, [...(this.buttons.get(kind) ?? []), press]);
  }

  read(text) {
    assert.doesNotMatch(text, NONSENSE);
    return text;
  }

  dismiss(id) {
    const alarm = this.reports.alarm(id, this.run.now);
    assert.ok(id === BURST_ID || hasBrief(alarm), 'Not a loop is offered for what is none.');
    return { ...this.run.apply({ kind: 'dismiss', id }), dismissed: alarm };
  }

  tooltip() {
    const { text, tooltip } = status(this.run.view());
    for (const [, command, id] of this.read(`${text} ${tooltip}`).matchAll(/\(command:\w+\.(\w+)(?:\?%5B(\d+))?/g)) {
      const presses = { notALoop: () => this.dismiss(Number(id)), warnOnLikelyLoops: () => this.warnLess() };
      this.offer(`tooltip: ${command}`, presses[command] ?? assert.fail(`No one follows ${command}.`));
    }
  }

  list() {
    const { run } = this;
    const [view, listing] = [run.view(), run.listing()];
    if (listing.bursts) this.read(Object.values(burstRowOf(run)).join(' '));
    if (view.burst?.level === 'suspected') {
      this.read(briefOnBurst(view.burst.event));
      this.offer('row: Not a loop', () => this.dismiss(BURST_ID));
    }
    for (const [section, entry] of inSections(listing, view.unseen)) {
      const { file, alarm } = entry;
      const { label, description, detail = '' } = row(entry, section, view, run.now);
      this.read(`${label} ${description} ${detail}`);
      this.link('row: timeline', { file, id: alarm?.id });
      if (alarm && hasBrief(alarm)) {
        this.copyBrief('row', [alarm.id]);
        this.offer('row: Not a loop', () => this.dismiss(alarm.id));
      }
      if (section === 'muted') this.offer('row: Unmute', () => run.apply({ kind: 'unmute', file }));
      else this.offer('row: Mute', () => run.apply({ kind: 'mute', file: filesOf(alarm)[0] }));
      this.offer('row: Always ignore', () => run.apply({ kind: 'forget', file }));
    }
  }

  toast({ news: { alarms, burst }, message, buttons, noisy }) {
    this.read(message);
    const only = alarms.length === 1 && !burst ? alarms[0] : undefined;
    const offers = {
      // With several files, it leads to the list.
      [BUTTONS.details]: () => only && this.link('warning: timeline', only, only.activeAt),
      [BUTTONS.brief]: () =>
        this.copyBrief(
          'warning',
          alarms.map(({ id }) => id),
        ),
      [BUTTONS.mute]: () => this.offer('warning: Mute', () => this.run.apply({ kind: 'mute', file: only.file })),
      [BUTTONS.ignore]: () => this.offer('warning: ignore', () => this.run.apply({ kind: 'forget', file: noisy })),
      [BUTTONS.warnLess]: () => this.offer('warning: Warn less', () => this.warnLess()),
    };
    for (const button of buttons) offers[button]();
  }

  /** Opening a timeline is also a button: it marks the loop as seen, and the page then follows what comes. */
  link(kind, { file, id }, pickedAt = this.run.now) {
    this.page({ file, id, pickedAt }, kind);
    this.offer('open a timeline', () => {
      this.panel = { file, id, pickedAt };
      const alarm = this.reports.timeline(this.panel, this.run.now)?.alarm;
      return alarm ? this.run.apply({ kind: 'seen', ids: [alarm.id] }) : {};
    });
  }

  /** Returns the subject that the page has turned to. */
  page(subject, kind) {
    const { run, width } = this;
    const timeline = this.reports.timeline(subject, run.now);
    const { alarm } = timeline ?? {};
    const turnedTo = alarm ? { ...subject, file: timeline.file, id: alarm.id } : subject;
    const key = `${turnedTo.file.key} ${alarm?.id}`;
    this.done.add(kind);
    if (this.pages.has(key)) return turnedTo;
    this.pages.add(key);
    const html = this.read(content((alarm ?? subject).file, timeline, run.view(), { width, timeOfDayOffsetMs: 0 }));
    const actions = {
      open: (line) => assert.ok(Number(line) >= 1, `A bar leads to line ${line}.`),
      switchTo: (key) =>
        this.link(
          'page: in step',
          timeline.inStep.find(({ file }) => file.key === decodeURIComponent(key)),
        ),
      copyBrief: () => this.copyBrief('page', [alarm.id]),
      dismiss: () => this.offer('page: Not a loop', () => this.dismiss(alarm.id)),
      connectAgent: () => assert.deepEqual(alarm.tellings, []),
    };
    for (const [, action, value] of html.matchAll(/data-action="(\w+)"(?: data-\w+="(.*?)")?/g)) actions[action](value);
    return turnedTo;
  }

  copyBrief(from, ids) {
    const { reports, run } = this;
    this.done.add(`${from}: brief`);
    const known = ids.flatMap((id) => reports.alarm(id, run.now) ?? []);
    const loops = known.filter(hasBrief);
    if (loops.length === 0) return this.read(noBrief(known[0]));
    this.read(brief(loops.length > 1 ? loops : [...loops, ...reports.inStepWith(loops[0], run.now)], run.now));
  }

  warnLess() {
    return this.set({ warnOn: 'likelyLoop' });
  }
}
