import { realpathSync } from 'node:fs';
import type { Input } from '../../core/inputs';
import type { Loop, Rung } from '../../core/loops/loopList';
import type { Reports } from '../../core/reports';
import type { View } from '../../core/views';
import { fileName } from '../../text/names';
import { note } from '../../text/note';
import type { OnDemand } from '../../watch/onDemand';
import type { Answer, Call, Receipt } from '../protocol';
import { CallLog } from './callLog';
import { Ladder } from './ladder';

/** The window's detector, as `Monitor` offers it. */
export interface Loops {
  readonly now: number;
  readonly timeOfDayOffsetMs: number;
  readonly view: View;
  readonly reports: Reports;
  apply(input: Input): unknown;
}

export interface Reply {
  readonly answer: Answer;
  /** To be called once, when the hook has said which note it passed on, or has gone without saying. */
  readonly close: (receipt?: Receipt) => void;
}

/** Answers a hook's call: it has the write judged, and offers the note that is due. */
export class Desk {
  private readonly calls = new CallLog();
  private readonly ladder = new Ladder();
  /** The loops whose note is on its way. An agent may run two hooks at once. */
  private readonly offered = new Set<number>();

  constructor(
    private readonly core: Loops,
    /** There is nothing to read with while ThrashWatch is off. */
    private readonly reader: () => OnDemand | undefined,
  ) {}

  answer(call: Call): Reply {
    const { files, trees } = this.judge(call);
    const watched = [...files, ...trees].map(({ path }) => path);
    const caller = `${call.agent}/${call.conversation}`;
    const [fileKeys, treeKeys] = [files.map(({ key }) => key), trees.map(({ key }) => key)];
    const logged = { caller, at: this.core.now, files: fileKeys, trees: treeKeys, durationMs: call.durationMs };
    if (watched.length > 0) this.calls.add(logged);

    const mayStop = this.core.view.settings.stopAgents && call.canStop;
    for (const loop of this.looping.filter(({ id }) => !this.offered.has(id))) {
      const rung = this.ladder.due(loop, caller, mayStop);
      const isTheirs = rung && this.calls.isCallersLoop(loop, logged);
      if (!rung || isTheirs === 'no') continue;
      const about = targetOf(loop.file.path);
      const onlyIfNamed = isTheirs === 'perhaps' ? fileName(loop.file) : undefined;
      this.offered.add(loop.id);
      return {
        answer: { watched, note: { about, rung, text: note(loop, rung), onlyIfNamed } },
        close: (receipt) => {
          this.offered.delete(loop.id);
          if (receipt?.about === about && receipt.rung === rung) this.record(loop, call.agent, caller, rung);
        },
      };
    }
    return { answer: { watched }, close() {} };
  }

  private get looping(): Loop[] {
    return this.core.reports.listing(this.core.now).looping.map(({ loop }) => loop!);
  }

  /** Returns the watched files of an edit, or the working trees of a command, by paths that all windows spell alike. */
  private judge({ paths, folder }: Call): Record<'files' | 'trees', { key: string; path: string }[]> {
    const reader = this.reader();
    if (!reader) return { files: [], trees: [] };
    const trees = paths.length > 0 ? [] : reader.readChanged(folder);
    // A link in the workspace may lead out of it, so it is its target that is read.
    const targets = paths.filter((path) => reader.isInWorkspace(path)).map(targetOf);
    return {
      files: targets.flatMap((path) => {
        const file = reader.readWritten(path);
        return file ? { key: file.key, path } : [];
      }),
      trees: trees.map(({ key, root }) => ({ key, path: targetOf(root) })),
    };
  }

  private record(loop: Loop, agent: string, caller: string, rung: Rung): void {
    const { core, ladder } = this;
    ladder.climb(loop, caller);
    if (rung === 'stopped') ladder.restart([loop, ...this.looping], caller);
    const telling = { agent, rung, timeOfDay: core.now + core.timeOfDayOffsetMs, likelyWrites: loop.likelyWrites };
    core.apply({ kind: 'told', loopId: loop.id, telling });
  }
}

/** A path that leads nowhere stays as it is, as there is nothing to read there. */
function targetOf(path: string): string {
  try {
    return realpathSync(path);
  } catch {
    return path;
  }
}
