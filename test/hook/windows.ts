import assert from 'node:assert/strict';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { Desk } from '../../src/agents/window/desk';
import { Listener } from '../../src/agents/window/listener';
import { Rig } from '../watch/rig';
import { inputOf, INPUTS } from './inputs';
import { createMachine } from './machine';
import { lastLine, runHook } from './runHook';

/** A machine with an agent connected, on which each test has one window open and may open more. */
export function useWindows() {
  const opened = [];
  let touches = 0;
  const world = {
    async openWindow(options) {
      const rig = new Rig();
      await rig.start(options);
      const core = {
        get now() {
          return rig.time.now();
        },
        get view() {
          return rig.detector.view(rig.time.now());
        },
        timeOfDayOffsetMs: 0,
        reports: rig.detector.reports,
        apply: (input) => rig.apply(input),
      };
      const desk = new Desk(
        core,
        () => ({
          folders: [rig.workspace],
          touchedAt: rig.touchedAt,
          reader: core.view.settings.enabled ? rig.pipeline.onDemand : undefined,
        }),
        (agent) => rig.callers.push(agent),
      );
      rig.set('tellAgents', true);
      rig.touch = () => (rig.touchedAt = ++touches);
      rig.touch();
      const answer = (call) => (rig.calls.push(call), desk.answer(call));
      const dismiss = (dismissal) => desk.dismiss(dismissal);
      rig.notALoop = () => {
        const input = { kind: 'dismiss', id: loop().id };
        rig.apply(input);
        listener.tellOtherWindows(desk.dismissalIn(input));
      };
      const listener = new Listener(
        world.ownFolder,
        { answer, dismiss },
        (problem) => rig.problems.push(problem),
        assert.ifError,
        (error) => rig.onBug('a call from a hook', error),
      );
      const loop = () => rig.detector.reports.briefs(rig.time.now())[0]?.[0];
      opened.push(Object.assign(rig, { desk, listener, calls: [], callers: [], loop }));
      return rig;
    },

    connect(options) {
      Object.assign(world, createMachine(options));
      world.connections.connect(world.agent('Claude Code'));
    },

    /** An agent that works in `cwd`. Each method returns the note that it hears, or an empty text. */
    agentIn(cwd = world.window.workspace, { name = 'Claude Code', id = 'first', more } = {}) {
      const call = async (tool, argument) => {
        const output = await runHook(world.home, { ...inputOf(name, tool, argument, cwd, id), ...more });
        return output && INPUTS[name].noteIn(lastLine(output));
      };
      const write = (file, content) => writeFileSync(join(cwd, file), content);
      return {
        call,
        edit: (file, content) => (write(file, content), call('edit', file)),
        script: (file, content) => (write(file, content), call('shell', `sed -i s/a/b/ ${file}`)),
      };
    },
  };
  beforeEach(async () => {
    world.connect();
    world.window = await world.openWindow();
  });
  afterEach(() => {
    for (const rig of opened.splice(0)) {
      rig.listener.dispose();
      rig.stop();
    }
  });
  return world;
}

/** Takes `step` through the versions, and returns what was heard by the number of the write, counted from 1. */
export async function heardOver(versions, step) {
  const heard = {};
  for (const [i, version] of versions.entries()) {
    const note = await step(version);
    if (note) heard[i + 1] = note;
  }
  return heard;
}

export const toldAt = async (versions, step) => Object.keys(await heardOver(versions, step)).map(Number);
