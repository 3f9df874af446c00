import { lstat } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { maxFileSizeBytes, type Settings } from '../settings';
import { codeOf, isMissing, retryWhileLocked } from './disk';
import type { Finding } from './gate';
import { Gitignore } from './git/gitignore';
import { Repositories, type Repository } from './git/repositories';
import { IgnoreRules } from './ignoreRules';
import type { Located } from './paths';
import { readVersion, refusalOf } from './readVersion';

/** A reason to look at a file. */
export interface Look {
  readonly file: Located;
  readonly at: number;
  readonly cause: 'create' | 'change' | 'found' | 'open' | 'save';
  readonly isTracked?: boolean;
  /** In a flood: the number of files that this one stands for. It is not read. */
  readonly standsFor?: number;
}

export type Result = { finding: Finding } | { notCounted: string } | 'folder' | 'nothing';

/** A file that changed longer ago than this has had its event, if it was to have one. */
const EVENT_DELAY_MS = 1000;

/** Content older than this was not just written: its folder was moved, or its attributes changed. */
const JUST_WRITTEN_MS = 5000;

/** Looks at one file: ignore rules, then read and hash. */
export class Examiner {
  readonly rules: IgnoreRules;
  private readonly gitignore: Gitignore;
  private readonly repositories = new Repositories();

  constructor(
    private readonly settings: Settings,
    private readonly salt: number,
    private readonly watchingSince: number,
    ignoreCase: boolean,
  ) {
    this.rules = new IgnoreRules(settings.exclude, ignoreCase, settings.folderExcludes);
    this.gitignore = new Gitignore(ignoreCase);
  }

  /** Never rejects: no file may stop the watching. */
  async examine(look: Look): Promise<Result> {
    try {
      return await this.find(look);
    } catch (error) {
      const { file, at } = look;
      if (isMissing(error)) return { finding: { file, at, changedAt: at, what: { kind: 'deleted' }, author: 'agent' } };
      return { notCounted: `unreadable (${codeOf(error)})` };
    }
  }

  async judgeFolder(folder: Located): Promise<'watched' | 'gitignored' | 'ignored'> {
    if (this.rules.whyIgnored(`${folder.relative}/`, folder.folder.path)) return 'ignored';
    const repository = await this.repositories.around(realPathOf(folder));
    return (await this.whyGitignored(folder, true, repository)) ? 'gitignored' : 'watched';
  }

  async isGitignored(file: Located): Promise<boolean> {
    return !!(await this.whyGitignored(file, false, await this.repositories.around(dirname(realPathOf(file)))));
  }

  private async find({ file, at, cause, isTracked, standsFor }: Look): Promise<Result> {
    const excluded = this.rules.whyIgnored(file.relative, file.folder.path);
    if (excluded) return { notCounted: excluded };
    const stats = await retryWhileLocked(() => lstat(file.path));
    // A folder that goes and comes back at once is reported as changed, so the cause says nothing here.
    if (stats.isDirectory()) return 'folder';
    const age = at - stats.ctimeMs;
    if (cause === 'found' && age > JUST_WRITTEN_MS) return 'nothing';
    // Taking a fresh version for a baseline would swallow the write whose event is on its way.
    if (cause === 'open' && age < EVENT_DELAY_MS && stats.ctimeMs >= this.watchingSince) return 'nothing';

    // With no hash to compare, a `chmod` shows by the modification time that it leaves alone.
    if (cause === 'change' && !isTracked && stats.ctimeMs - stats.mtimeMs > JUST_WRITTEN_MS)
      return { notCounted: 'only its attributes changed' };

    const maxBytes = maxFileSizeBytes(this.settings);
    const repository = await this.repositories.around(dirname(realPathOf(file)));
    const refusal = (await this.whyGitignored(file, false, repository)) ?? refusalOf(stats, maxBytes);
    if (refusal) return { notCounted: refusal };
    if (standsFor)
      return { finding: { file, at, changedAt: stats.ctimeMs, what: { kind: 'sample', standsFor }, repository } };

    const read = await readVersion(file.path, stats, maxBytes, this.salt);
    if (typeof read === 'string') return { notCounted: read };
    const what = { kind: 'read', version: read.version, mtimeMs: read.stats.mtimeMs } as const;
    const author = cause === 'open' ? 'open' : cause === 'save' ? 'user' : undefined;
    const placed = await this.repositories.withTree(file, repository);
    return { finding: { file: placed, at, changedAt: read.stats.ctimeMs, what, author, repository } };
  }

  private async whyGitignored(file: Located, isFolder: boolean, repository?: Repository): Promise<string | undefined> {
    if (!this.settings.respectGitignore) return undefined;
    return this.gitignore.whyIgnored(realPathOf(file), isFolder, file.folder.realPath ?? file.folder.path, repository);
  }
}

/** A repository above the workspace lies above where its link leads, not above the link. */
const realPathOf = ({ folder, relative }: Located): string => join(folder.realPath ?? folder.path, relative);
