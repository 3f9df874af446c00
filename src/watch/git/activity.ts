import { readdir } from 'node:fs/promises';
import { join } from 'node:path';
import { statIfThere } from '../disk';
import { Reflog, type Sign } from './reflog';
import type { Repository } from './repositories';

/** What git has been doing in a repository. Times are the file system's, as a write's is. */
export interface Activity {
  /** When git took the lock under which it changes files, if it holds one. */
  readonly lockedAt?: number;
  readonly indexAt: number;
  /** Oldest first. */
  readonly signs: readonly Sign[];
}

/** Git changes the files first, then the index, and leaves its sign up to this long after that. */
const SIGN_DELAY_MS = 300;

/** An index written later than this after one of git's marks belongs to another command. */
const MARK_TO_INDEX_MS = 5000;

/** Popping a stash restores untracked files under an index of its own. */
const LOCK = /^index(\.lock|\.stash\..*)$/;

/** Left by a merge, pick or pop that has replaced files but not moved HEAD. */
const MERGE_SIGNS = ['AUTO_MERGE', 'MERGE_HEAD', 'REBASE_HEAD', 'CHERRY_PICK_HEAD', 'REVERT_HEAD', 'SQUASH_MSG'];

/** Asks the disk what git is doing. That is surer than events from `.git`, which may lie outside the workspace. */
export class GitActivity {
  private readonly reflog = new Reflog();

  async of({ gitDir, commonDir }: Repository): Promise<Activity> {
    // In the order in which git lets go of them, so that no step can slip between two looks.
    const names = await readdir(gitDir).catch((): string[] => []);
    const timesOf = (wanted: (name: string) => boolean): Promise<number[]> =>
      changeTimes(names.filter(wanted).map((name) => join(gitDir, name)));
    const [lockedAt] = (await timesOf((name) => LOCK.test(name))).sort((a, b) => b - a);
    const [indexAt = 0] = await changeTimes([join(gitDir, 'index')]);
    const [moves, merges, [origHeadAt], [stashAt]] = await Promise.all([
      this.reflog.signs(gitDir).then((signs) => signs ?? withoutReflog(gitDir)),
      timesOf((name) => MERGE_SIGNS.includes(name)),
      timesOf((name) => name === 'ORIG_HEAD'),
      // Popping the last stash removes its log, which only the folder's time shows.
      changeTimes([join(commonDir, 'logs', 'refs', 'stash'), join(commonDir, 'logs', 'refs')]),
    ]);

    // A clone, a squash merge and a stash of named files leave a mark before the files, and no sign
    // after them. The index says when they were done.
    const marks = [
      moves.at(-1)?.kind === 'cloned' ? moves.at(-1)?.at : undefined,
      moves.some(({ kind, at }) => kind === 'replaced' && at >= origHeadAt!) ? undefined : origHeadAt,
      moves.some(({ at }) => at >= stashAt!) ? undefined : stashAt,
    ];
    const doneAt = marks.some((at) => at !== undefined && indexAt > at && indexAt - at < MARK_TO_INDEX_MS)
      ? indexAt
      : undefined;
    const signs = [
      ...moves,
      ...[...merges, origHeadAt, stashAt, doneAt].filter((at) => at !== undefined).map(replacedAt),
    ];
    return { lockedAt, indexAt, signs: signs.sort((a, b) => a.at - b.at) };
  }
}

/**
 * Whether git made the change that a file got at `changedAt`; `undefined` while that is too early to say.
 * A lock older than `patienceMs` was left by a crash, or by a commit that waits for its message.
 */
export function isGits(changedAt: number, activity: Activity, now: number, patienceMs: number): boolean | undefined {
  const next = activity.signs.find(({ at }) => at >= changedAt);
  if (next) return next.kind !== 'committed';
  const isLocked = activity.lockedAt !== undefined && now - activity.lockedAt < patienceMs;
  const isFinishing = activity.indexAt >= changedAt && now - activity.indexAt < SIGN_DELAY_MS;
  return isLocked || isFinishing ? undefined : false;
}

/** A reftable repository, or one with its logs turned off, tells a commit by the message that it leaves. */
async function withoutReflog(gitDir: string): Promise<Sign[]> {
  const moves = await changeTimes(['HEAD', join('reftable', 'tables.list')].map((name) => join(gitDir, name)));
  const commits = await changeTimes([join(gitDir, 'COMMIT_EDITMSG')]);
  return [...commits.map((at): Sign => ({ at, kind: 'committed' })), ...moves.map(replacedAt)];
}

const replacedAt = (at: number): Sign => ({ at, kind: 'replaced' });

/** The times of those files that exist, in the order given. */
async function changeTimes(paths: readonly string[]): Promise<number[]> {
  return (await Promise.all(paths.map(statIfThere))).flatMap((stats) => stats?.ctimeMs ?? []);
}
