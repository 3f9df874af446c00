import assert from 'node:assert/strict';
import { fork } from 'node:child_process';
import { once } from 'node:events';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { steadyClock } from '../../src/clock';
import { Detector } from '../../src/core/detector';
import { platformOf } from '../../src/platform';
import { status } from '../../src/text/forUser/status';
import { Paths } from '../../src/watch/paths';
import { Pipeline } from '../../src/watch/pipeline';
import { timeFor } from '../../src/watch/time';
import { scratchFolder } from '../editor/cleanUp';
import { settingsWith } from '../support/core';
import { writeFiles } from '../support/files';
import { Observer } from '../support/observer';
import { until } from '../support/until';
import { withBirths } from './births';

const IS_WINE = 'THRASHWATCH_BRIDGE' in process.env;

/** The pipeline and the core in plain Node, fed by the watcher that VS Code uses. */
export class Rig extends Observer {
  problems = [];
  /** Rigs that hear the same events, and take them as another system would. */
  others = [];

  get status() {
    return status(this.detector.view(this.time.now())).text;
  }

  get all() {
    return [this, ...this.others];
  }

  /** Starts afresh in an empty workspace with no file open. With a shorter `delayMs`, every wait of the pipeline is shorter. */
  async start({ others = [], workspace = scratchFolder(), delayMs = 100, ...options } = {}) {
    this.stop();
    this.others = others.map(() => new Rig());
    for (const [i, each] of [options, ...others].entries())
      withBirths(each.birthOf, () => this.all[i].build({ ...each, workspace, delayMs }));
    await this.listen(0.75 * delayMs);
    await this.begin();
  }

  build({ workspace, delayMs, birthOf, clock = steadyClock(), isOpen = () => false, system = process.platform }) {
    Object.assign(this, { workspace, folder: workspace, birthOf, system });
    this.given = {};
    this.problems = [];
    this.time = timeFor(clock, delayMs, (error) => this.onBug('watching for changes', error));
    const detector = (this.detector = new Detector(settingsWith()));
    // Paths stay those of this machine, whichever system's events are assumed.
    const { hasExactEvents, pinsWatchedFolders } = platformOf(system);
    const platform = { ...platformOf(process.platform), hasExactEvents, pinsWatchedFolders };
    // Wine watches through Linux, and loses the same folders.
    platform.losesNewFolders ||= IS_WINE;
    const paths = (this.paths = new Paths([{ name: 'workspace', path: this.workspace }], platform));
    this.pipeline = new Pipeline(settingsWith(), {
      editor: { paths, isOpen, isAgentSaving: () => false, namedByHook() {}, hides: () => false },
      core: {
        apply: (input) => this.apply(input),
        hasHistory: (key) => detector.hasHistory(key),
        knownFiles: () => detector.knownFiles(),
      },
      log: {
        warn: (problem) => this.problems.push(problem),
        bug: (where, error) => this.onBug(where, error),
        notCounted: (file, why) => this.skips.push({ file, why }),
        floodEnded() {},
      },
      time: this.time,
      env: { HOME: (this.home = scratchFolder()) },
      platform,
      salt: 42,
    });
    // Wine has one watch for each folder, so closing ours would leave the watcher deaf there too.
    if (IS_WINE) this.pipeline.newFolders.heardByEditor = () => {};
    this.pipeline.configure(settingsWith());
    // Every event passes here, whether the watcher sent it or the pipeline's own watch on a new folder.
    const admit = this.pipeline.admit.bind(this.pipeline);
    this.pipeline.admit = (path, cause) => (this.heard?.add(path), admit(path, cause));
  }

  async listen(gatherMs) {
    this.watcher = fork(join(__dirname, 'watcherProcess.mjs'), [this.workspace, String(gatherMs)], { execArgv: [] });
    this.watcher.on('message', async (events) => {
      if (this.pause) await this.pause;
      for (const { pipeline, birthOf } of this.all)
        withBirths(birthOf, () => {
          for (const [path, type] of events) {
            if (type === 'delete') pipeline.deleted(path);
            else pipeline.changed(path, type === 'create' ? 'create' : 'change');
          }
        });
    });
    await once(this.watcher, 'message');
    // On Windows, the watching begins a moment after the watcher has said so.
    let hasHeard = false;
    this.watcher.once('message', () => (hasHeard = true));
    await until(() => hasHeard || writeFileSync(this.path('start.tmp'), ''), Boolean, 'the watcher to hear');
  }

  /** Writes many files, and returns how many had an event. The watcher drops a few that come while it hands on a batch. */
  async writeAll(files) {
    const paths = Object.keys(files).map(this.path);
    this.heard = new Set();
    writeFiles(this.folder, files);
    await this.settle();
    const heard = paths.filter((path) => this.heard.has(path)).length;
    assert.ok(heard > 0.8 * paths.length, `The watcher reported ${heard} of ${paths.length} files.`);
    return heard;
  }

  /** Holds what `look` finds to be the same on every system. */
  expect(look, expected) {
    const on = (value) => this.all.map((each) => [each.system, value(each)]);
    assert.deepEqual(
      on(look),
      on(() => expected),
    );
  }

  /** Keeps the events back until the action is over. */
  unheard(action) {
    return (this.pause = action().finally(() => (this.pause = undefined)));
  }

  /** Thrown where nothing can catch it, a bug fails the test that is running. */
  onBug(where, cause) {
    process.nextTick(() => {
      throw new Error(`A bug with ${where}: ${cause.stack}`);
    });
  }

  stopListening() {
    this.watcher?.removeAllListeners('message').kill();
  }

  stop() {
    this.stopListening();
    for (const { pipeline } of this.all) pipeline?.dispose();
  }

  apply(input) {
    const outcome = this.detector.apply(input, this.time.now());
    this.record(input, outcome);
    return outcome;
  }

  set(name, value) {
    const settings = settingsWith(Object.assign(this.given, { [name]: value }));
    this.apply({ kind: 'settings', settings });
    this.pipeline.configure(settings);
  }

  reset() {
    for (const each of this.all) {
      each.apply({ kind: 'reset' });
      each.pipeline.clear();
    }
  }
}

export const rig = new Rig();

export const mochaHooks = {
  beforeEach() {
    return rig.start(this.currentTest.ctx.rigOptions);
  },
  afterEach: () => rig.stop(),
};
