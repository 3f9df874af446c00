import { fork } from 'node:child_process';
import { once } from 'node:events';
import { writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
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

const IS_WINE = 'THRASHWATCH_BRIDGE' in process.env;

/** The pipeline and the core in plain Node, fed by the watcher that VS Code uses. */
export class Rig extends Observer {
  problems = [];
  heard = new Set();

  get status() {
    return status(this.detector.view(this.time.now())).text;
  }

  /** Starts afresh in an empty workspace with no file open. With a shorter `delayMs`, every wait of the pipeline is shorter. */
  async start({
    delayMs = 100,
    clock = steadyClock(),
    workspace = scratchFolder(),
    isOpen = () => false,
    system = process.platform,
  } = {}) {
    this.stop();
    this.folder = this.workspace = workspace;
    this.given = {};
    this.problems = [];
    this.time = timeFor(clock, delayMs);
    const detector = (this.detector = new Detector(settingsWith()));
    // Paths stay those of this machine, whichever system's events are assumed.
    const { hasExactEvents, pinsWatchedFolders } = platformOf(system);
    const platform = { ...platformOf(process.platform), hasExactEvents, pinsWatchedFolders };
    // Wine watches through Linux, and loses the same folders.
    platform.losesNewFolders ||= IS_WINE;
    const paths = (this.paths = new Paths([{ name: 'workspace', path: this.workspace }], platform));
    this.pipeline = new Pipeline(settingsWith(), {
      editor: { paths, isOpen, isAgentSaving: () => false, hides: () => false },
      core: {
        apply: (input) => this.apply(input),
        hasHistory: (key) => detector.hasHistory(key),
        knownFiles: () => detector.knownFiles(),
      },
      log: {
        warn: (problem) => this.problems.push(problem),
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
    await this.listen(0.75 * delayMs);
    await this.begin();
  }

  async listen(gatherMs) {
    this.watcher = fork(join(__dirname, 'watcherProcess.mjs'), [this.workspace, String(gatherMs)], { execArgv: [] });
    this.watcher.on('message', async (events) => {
      if (this.pause) await this.pause;
      for (const [path, type] of events) {
        this.heard.add(path);
        if (type === 'delete') this.pipeline.deleted(path);
        else this.pipeline.changed(path, type === 'create' ? 'create' : 'change');
      }
    });
    await once(this.watcher, 'message');
    // On Windows, the watching begins a moment after the watcher has said so.
    let hasHeard = false;
    this.watcher.once('message', () => (hasHeard = true));
    await until(() => hasHeard || writeFileSync(this.path('start.tmp'), ''), Boolean, 'the watcher to hear');
  }

  /**
   * Writes many files, for a test that counts every one. The watcher drops an event that comes while it hands on a
   * batch, so those are made up for, unless the pipeline watches that folder itself.
   */
  async writeAll(files) {
    this.heard.clear();
    writeFiles(this.folder, files);
    await this.hearAll();
    for (const path of Object.keys(files).map(this.path))
      if (!this.heard.has(path) && !this.pipeline.newFolders.handles.has(dirname(path)))
        this.pipeline.changed(path, 'change');
    await this.settle();
  }

  /** Keeps the events back until the action is over. */
  unheard(action) {
    return (this.pause = action().finally(() => (this.pause = undefined)));
  }

  stopListening() {
    this.watcher?.removeAllListeners('message').kill();
  }

  stop() {
    this.stopListening();
    this.pipeline?.dispose();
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
    this.apply({ kind: 'reset' });
    this.pipeline.clear();
  }
}

export const rig = new Rig();

export const mochaHooks = {
  beforeEach() {
    return rig.start(this.currentTest.ctx.rigOptions);
  },
  afterEach: () => rig.stop(),
};
