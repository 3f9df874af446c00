import { realpathSync } from 'node:fs';
import type { Reports } from '../../core/reports';
import type { Input, Loop, Rung, View } from '../../core/types';
import { fileName } from '../../text/names';
import { note } from '../../text/note';
import type { OnDemand } from '../../watch/onDemand';
import type { Answer, Call } from '../protocol';
import { CallLog } from './callLog';
import { dueRung } from './ladder';

/** The window's detector, as `Monitor` offers it. */
export interface Core {
  readonly now: number;
  readonly timeOfDayOffsetMs: number;
  readonly view: View;
  readonly reports: Reports;
  apply(input: Input): unknown;
}

export interface Reply {
  readonly answer: Answer;
  /** To be called once, when the hook has said which note it passed on, or has gone without saying. */
  readonly close: (passedOn?: Rung) => void;
}

/** Answers a hook's call: it has the write judged, and offers the note that is due. */
export class Desk {
  private readonly calls = new CallLog();
  /** The loops whose note is on its way. An agent may run two hooks at once. */
  private readonly offered = new Set<number>();

  constructor(
    private readonly core: Core,
    /** There is nothing to read with while ThrashWatch is off. */
    private readonly reader: () => OnDemand | undefined,
  ) {}

  answer(call: Call): Reply {
    const { core } = this;
    const { paths, trees } = this.judge(call);
    const { agent, conversation, durationMs = 0 } = call;
    const logged = { caller: `${agent}/${conversation}`, at: core.now, files: [...paths.keys()], trees, durationMs };
    const watched = trees.length > 0 ? [call.folder] : [...paths.values()];
    if (watched.length > 0) this.calls.add(logged);

    const mayStop = core.view.settings.stopAgents && call.canStop;
    for (const loop of core.reports.listing(core.now).looping.map((entry) => entry.loop!)) {
      const rung = dueRung(loop, mayStop);
      const isTheirs = rung && !this.offered.has(loop.id) ? this.calls.isCallersLoop(loop, logged) : 'no';
      if (!rung || isTheirs === 'no') continue;
      const about = paths.get(loop.file.key) ?? call.folder;
      const onlyIfNamed = isTheirs === 'perhaps' ? fileName(loop.file) : undefined;
      this.offered.add(loop.id);
      return {
        answer: { watched, note: { about, rung, text: note(loop, rung), onlyIfNamed } },
        close: (passedOn) => this.record(loop, call, passedOn === rung ? rung : undefined),
      };
    }
    return { answer: { watched }, close() {} };
  }

  /** Returns the call's watched paths by their files' keys or, after a command, the keys of its working trees. */
  private judge(call: Call): { paths: Map<string, string>; trees: string[] } {
    const reader = this.reader();
    const paths = new Map<string, string>();
    if (!reader || call.paths.length === 0) return { paths, trees: reader?.readChanged(call.folder) ?? [] };
    for (const path of call.paths) {
      // A link in the workspace may lead out of it.
      const target = reader.isInWorkspace(path) ? targetOf(path) : undefined;
      const file = target && reader.readWritten(target);
      if (file) paths.set(file.key, path);
    }
    return { paths, trees: [] };
  }

  private record({ id, likelyWrites }: Loop, { agent }: Call, rung: Rung | undefined): void {
    const { core } = this;
    this.offered.delete(id);
    const timeOfDay = core.now + core.timeOfDayOffsetMs;
    if (rung) core.apply({ kind: 'told', loopId: id, telling: { agent, rung, timeOfDay, likelyWrites } });
  }
}

function targetOf(path: string): string | undefined {
  try {
    return realpathSync(path);
  } catch {
    return undefined;
  }
}
