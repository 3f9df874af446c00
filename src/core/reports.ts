import { churnWindowMs } from '../settings';
import type { SignalEvent } from './events';
import type { FileHistory } from './files/fileHistory';
import type { FileRef } from './files/fileRef';
import { areInStep, hasFile, type Episode } from './loops/episode';
import type { Loop, LoopRecord } from './loops/loopList';
import type { Memory } from './memory';
import { standingOf } from './standing';
import {
  STANDINGS,
  type Alert,
  type Entry,
  type Listing,
  type Standing,
  type Subject,
  type Tally,
  type Timeline,
  type View,
} from './views';

/** What each surface shows, derived whole from the core's memory. Asking changes nothing. */
export class Reports {
  constructor(private readonly memory: Memory) {}

  view(now: number): View {
    const { settings, signals, burst, warnings, trees, pulse } = this.memory;
    const loops = this.unmutedLoops(now);
    const looping = loops.filter(({ state }) => state === 'looping');
    const standingNow = (event: SignalEvent, at: number): Standing | undefined =>
      this.memory.isRecent(at, now) ? standingOf(event, settings) : undefined;
    const signalled = signals.all().flatMap(({ alert: event }): Alert | [] => {
      const standing = event && !this.memory.isMuted(event) && standingNow(event, event.at);
      const isLoop = looping.some(({ file }) => file.key === event?.file.key);
      return standing && !isLoop ? { file: event.file, at: event.at, standing, event } : [];
    });
    const alerts = [
      ...looping.map((loop): Alert => ({ file: loop.file, at: loop.activeAt, standing: 'likelyLoop', loop })),
      ...signalled,
    ].sort((a, b) => STANDINGS.indexOf(a.standing) - STANDINGS.indexOf(b.standing) || b.at - a.at);

    const going = settings.burstThreshold > 0 && (alerts[0]?.standing ?? 'busy') === 'busy' ? burst.going : undefined;
    const standing = going && standingNow(going.event, going.at);
    const changesAt = Math.min(
      ...[...alerts, ...(standing ? [going] : [])].map(({ at }) => at + churnWindowMs(settings)),
      warnings.loops.dueAt,
      warnings.signals.dueAt,
      pulse.changesAt(now),
    );
    return {
      settings,
      stopped: loops.filter(({ isHalted, isSeen }) => isHalted && !isSeen),
      alerts,
      burst: standing && { event: going.event, standing },
      unseen: loops.filter(({ state, isSeen }) => state !== 'looping' && !isSeen),
      trees: [...trees.values()],
      writesSeen: pulse.asOf(now),
      changesAt: changesAt === Infinity ? undefined : changesAt,
    };
  }

  listing(now: number): Listing {
    const { signals, mutes } = this.memory;
    const loops = this.unmutedLoops(now).map(entryOf);
    return {
      looping: loops.filter(({ loop }) => loop?.state === 'looping'),
      earlier: loops.filter(({ loop }) => loop?.state !== 'looping'),
      signals: signals
        .all()
        .filter(({ latest }) => !this.memory.isMuted(latest))
        .map((tally) => this.fileEntry(tally.latest.file, tally, now)),
      muted: [...mutes.values()].map((file) => this.entry({ file }, now)),
      bursts: signals.bursts,
    };
  }

  timeline(subject: Subject, now: number): Timeline | undefined {
    const entry = this.entry(subject, now);
    const inStep = entry.episode ? this.inStepWith(entry.episode, now) : [];
    if (entry.loop) return { ...entry, steps: entry.loop.steps, assessment: entry.loop.worst, inStep };
    const history = this.memory.files.get(subject.file.key);
    return history && { ...entry, steps: history.steps, assessment: history.assessment, inStep };
  }

  /** What to brief each working tree's agent on: what loops there now, or else what was last suspected to. */
  briefs(now: number): (Episode | Loop)[][] {
    const { looping, earlier, signals } = this.listing(now);
    const episodes = [...earlier, ...signals].flatMap(({ episode }) => episode ?? []);
    const loops = looping.map(({ loop }) => loop!);
    const all = [...loops, ...episodes.sort((a, b) => b.endedAt - a.endedAt)];
    return [...new Set(all.map(({ file }) => file.tree.key))].map((key) => {
      const isHere = ({ file }: Episode): boolean => file.tree.key === key;
      const leading = loops.some(isHere) ? loops.filter(isHere) : [all.find(isHere)!];
      return [...new Set([...leading, ...this.inStepWith(leading[0]!, now)])];
    });
  }

  /** A loop takes over its file's tally, so a tally is always newer than the file's loops. */
  private entry({ file, loopId }: Subject, now: number): Entry {
    const tally = this.memory.signals.get(file.key);
    const loops = this.memory.loops.all(now, this.memory.settings);
    const latest = tally ? undefined : loops.find((loop) => hasFile(loop, file.key));
    const loop = loops.find(({ id }) => id === loopId) ?? latest;
    return loop ? entryOf(loop) : this.fileEntry(file, tally, now);
  }

  private fileEntry(file: FileRef, tally: Tally | undefined, now: number): Entry {
    const history = this.memory.files.get(file.key);
    return {
      file: history?.file ?? file,
      tally,
      lines: history?.assessment.lines,
      episode: history && this.suspicionOf(history, now),
    };
  }

  private suspicionOf({ suspicion }: FileHistory, now: number): Episode | undefined {
    return !suspicion || this.memory.isRecent(suspicion.endedAt, now)
      ? suspicion
      : { ...suspicion, state: 'wentQuiet' };
  }

  inStepWith(episode: Episode, now: number): (Episode | Loop)[] {
    const suspicions = this.memory.files.all().flatMap((history) => this.suspicionOf(history, now) ?? []);
    const others = [...this.unmutedLoops(now), ...suspicions.filter(({ file }) => !this.memory.isMuted({ file }))];
    return others.filter((other) => other.state !== 'dismissed' && areInStep(episode, other));
  }

  private unmutedLoops(now: number): LoopRecord[] {
    return this.memory.loops.all(now, this.memory.settings).filter((loop) => !this.memory.isMuted(loop));
  }
}

const entryOf = (loop: Loop): Entry => ({
  file: loop.file,
  lines: loop.lines,
  loop,
  episode: loop.state === 'dismissed' ? undefined : loop,
});
