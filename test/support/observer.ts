import assert from 'node:assert/strict';
import { createHook } from 'node:async_hooks';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { whyNotCounted } from '../../src/text/forUser/log';
import { until } from './until';

export const CALM = '$(pulse) agent: calm';
export const looping = (subject) => `$(warning) agent looping: ${subject}`;
export const busy = (subject) => `$(pulse) agent busy: ${subject}`;

let markers = 0;

/**
 * Writes real files, and records what ThrashWatch makes of them. A subclass says where ThrashWatch runs, by giving
 * `workspace`, `pipeline`, `status`, `set` and `reset`. Each test has a `folder` of its own.
 */
export class Observer {
  folder = '';
  inputs = [];
  events = [];
  warnings = [];
  skips = [];
  statuses = new Set();

  path = (file) => join(this.folder, file);
  isAbout = (file) => (entry) => entry.file?.path === this.path(file);
  writesTo = (file) => this.inputs.filter(this.isAbout(file)).filter(({ kind }) => kind === 'write').length;
  signalsOf = (file) => this.events.filter(this.isAbout(file)).map(({ signals }) => signals.join('+'));
  whyNot = (file) => [...new Set(this.skips.filter(this.isAbout(file)).map(({ why }) => whyNotCounted(why)))];
  flip = (file) => this.write(file, 'A\n', 'B\n', 'A\n');

  /** This observer, and any that watch the same files beside it. */
  get all() {
    return [this];
  }

  get isIdle() {
    return this.all.every(({ pipeline }) => pipeline.isIdle);
  }

  /** The files that had a write counted. Writes that a flood left unread have no name. */
  get written() {
    return this.inputs.flatMap(({ kind, file }) => (kind === 'write' ? file.label : kind === 'unread' ? kind : []));
  }

  record(input, outcome) {
    if (!outcome.duplicate) this.inputs.push(input);
    this.events.push(...outcome.events);
    this.warnings.push(...(outcome.warnings ?? []));
    this.statuses.add(this.status);
  }

  /** Does something to a file, and waits until ThrashWatch has counted it or said why not. */
  async change(file, action) {
    const reactions = () => [...this.inputs, ...this.skips].filter(this.isAbout(file)).length;
    const before = reactions();
    await action(this.path(file));
    await this.hearAll();
    await until(() => reactions() > before && this.isIdle, Boolean, `a reaction to ${file}`);
  }

  async write(file, ...contents) {
    for (const content of contents) await this.change(file, (path) => writeFileSync(path, content));
  }

  /** Waits until the events of all that has happened on disk have come. They keep their order, so a marker is last. */
  async hearAll() {
    // A flood would swallow a name with a usual extension unheard.
    const marker = `marker-${markers++}~`;
    const write = () => writeFileSync(join(this.workspace, marker), '');
    write();
    // The watcher drops an event that comes while it hands on a batch.
    const again = setInterval(write, 2000);
    const isHeard = () => this.skips.findLast(({ file }) => file.relative === marker);
    await until(isHeard, Boolean, 'the marker').finally(() => clearInterval(again));
  }

  /** Waits until all that has happened on disk has been dealt with. */
  async settle() {
    await this.hearAll();
    await until(() => this.isIdle, Boolean, 'the pipeline to drain');
  }

  /** Forgets the test's set-up. */
  async begin() {
    await this.settle();
    await this.reset();
    await until(() => this.isIdle);
    for (const each of this.all) {
      for (const list of [each.inputs, each.events, each.warnings, each.skips]) list.length = 0;
      each.statuses = new Set([each.status]);
    }
  }

  /** Nothing has been signalled, not for a moment; and that is not because ThrashWatch is dead. */
  async assertCalm(canary = 'canary.txt') {
    await this.settle();
    for (const { events, statuses, system } of this.all) {
      const signals = events.map(({ file, signals }) => [file?.label ?? 'burst', signals]);
      assert.deepEqual({ system, signals, statuses: [...statuses] }, { system, signals: [], statuses: [CALM] });
    }
    await this.flip(canary);
    for (const each of this.all) assert.deepEqual(each.signalsOf(canary), ['oscillation']);
  }
}

/** Code from `source` starts timers during `action`, and they all come to an end. */
export async function assertTimersEnd(source, action) {
  const running = new Set();
  let started = 0;
  const hook = createHook({
    init(id, type) {
      if (type !== 'Timeout' || !source.test(new Error().stack)) return;
      started++;
      running.add(id);
    },
    destroy: (id) => running.delete(id),
  }).enable();
  try {
    await action();
    assert.ok(started > 0);
    await until(() => running.size === 0, Boolean, 'the timers to end');
  } finally {
    hook.disable();
  }
}
