import type { NotCounted } from '../../notCounted';
import type { Settings } from '../../settings';
import type { Repository } from '../git/repository';
import type { TrackedFiles } from '../git/tracked';
import type { Located } from '../paths';
import type { Places } from '../places';
import type { Time } from '../time';
import { nameRules, type NameRules } from './names';
import { whyIgnored } from './rules';

/** Enough for the output of a large build. */
const MAX_VERDICTS = 20_000;

interface IgnoreReason {
  readonly why: NotCounted;
  /** Set if it does not hold for a file that this repository tracks. `fromRoot` leads to the file's folder. */
  readonly unlessTracked?: { readonly repository: Repository; readonly fromRoot: string };
}

/**
 * Says why a file is ignored. It is asked first, of every event, so it remembers two things:
 *
 * - Its verdict on each folder, which settles most files. Rules can change with no event, as above the workspace, so
 *   these last only a few seconds, and no file is let through without a fresh look.
 * - Each file that it has found ignored, for a minute. A build's thousandth rewrite then costs one lookup.
 */
export class Ignores {
  byName: NameRules;
  private readonly folders = new Map<string, IgnoreReason | undefined>();
  private foldersSince = -Infinity;
  private readonly ignoredFiles = new Map<string, IgnoreReason>();
  private filesSince = -Infinity;

  constructor(
    private settings: Settings,
    private readonly ignoreCase: boolean,
    private readonly places: Places,
    private readonly tracked: TrackedFiles,
    private readonly time: Time,
  ) {
    this.byName = nameRules(settings, ignoreCase);
  }

  configure(settings: Settings): void {
    [this.settings, this.byName] = [settings, nameRules(settings, this.ignoreCase)];
    this.refresh();
  }

  /** `isNew` says that the file has just appeared. */
  why(file: Located, isNew = false): NotCounted | undefined {
    const { why, unlessTracked } = this.verdictOn(file) ?? {};
    if (!unlessTracked || (isNew && this.tracked.putsOff(file.key))) return why;
    const path = unlessTracked.fromRoot + file.relative.slice(file.relative.lastIndexOf('/') + 1);
    return this.tracked.has(unlessTracked.repository, path) ? this.byName.always(file.relative, file.folder) : why;
  }

  /** Whether it lies under a name like `build`, where it is watched only if git tracks it. */
  isOutput({ relative }: Located): boolean {
    return this.byName.asOutput(relative) !== undefined;
  }

  /** `relative` is from the workspace folder of `near`. A folder's ends in a slash. */
  byGit(near: Located, relative: string): NotCounted | undefined {
    if (!this.settings.respectGitignore) return undefined;
    const cut = relative.lastIndexOf('/') + 1;
    const { rules, fromRoot, ignoredBy } = this.places.of(near.folder, relative.slice(0, cut));
    return ignoredBy ?? (cut < relative.length ? whyIgnored(rules, fromRoot + relative.slice(cut)) : undefined);
  }

  /** The verdict on the folder that a file lies in. */
  onFolderOf(file: Located): IgnoreReason | undefined {
    if (this.time.now() - this.foldersSince > this.time.patienceMs || this.folders.size > MAX_VERDICTS)
      this.forgetFolders();
    const [folder, key] = [folderOf(file.relative), folderOf(file.key)];
    if (!this.folders.has(key)) this.folders.set(key, folder ? this.judge(file, folder) : undefined);
    return this.folders.get(key);
  }

  refresh(): void {
    this.filesSince = this.time.now();
    this.ignoredFiles.clear();
    this.forgetFolders();
  }

  private verdictOn(file: Located): IgnoreReason | undefined {
    const now = this.time.now();
    if (now - this.filesSince > this.time.longestMs || this.ignoredFiles.size > MAX_VERDICTS) this.refresh();
    const known = this.ignoredFiles.get(file.key);
    if (known) return known;
    const look = (): IgnoreReason | undefined => this.onFolderOf(file) ?? this.judge(file, file.relative);
    let verdict = look();
    if (!verdict && now - this.foldersSince > this.time.pollMs) {
      this.forgetFolders();
      verdict = look();
    }
    if (verdict) this.ignoredFiles.set(file.key, verdict);
    return verdict;
  }

  private forgetFolders(): void {
    this.foldersSince = this.time.now();
    this.folders.clear();
    this.places.clear();
  }

  private judge(near: Located, relative: string): IgnoreReason | undefined {
    const always = this.byName.always(relative, near.folder);
    if (always) return { why: always };
    const why = this.byName.asOutput(relative) ?? this.byGit(near, relative);
    if (!why) return undefined;
    const { repository, fromRoot } = this.places.of(near.folder, folderOf(relative));
    return { why, unlessTracked: repository && { repository, fromRoot } };
  }
}

const folderOf = (path: string): string => path.slice(0, path.lastIndexOf('/') + 1);
