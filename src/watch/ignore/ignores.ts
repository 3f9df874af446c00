import type { Settings } from '../../settings';
import type { Located } from '../paths';
import type { Places } from '../places';
import type { Time } from '../time';
import { nameRules, type NameRules } from './names';
import { whyMatched } from './rules';

/** Enough for the output of a large build. */
const MAX_VERDICTS = 20_000;

/**
 * Says why a file is ignored. It is asked first, of every event, so it remembers its verdicts on folders and on
 * ignored files. A path that it has seen before costs one lookup.
 */
export class Ignores {
  readonly byName: NameRules;
  private readonly ignoredFiles = new Map<string, string>();
  private readonly folders = new Map<string, string | undefined>();
  private refreshedAt = -Infinity;
  private checkedAt = -Infinity;

  constructor(
    private readonly settings: Settings,
    ignoreCase: boolean,
    private readonly places: Places,
    private readonly time: Time,
  ) {
    this.byName = nameRules(settings, ignoreCase);
  }

  /** Rules can change with no event, as above the workspace, so the disk is asked again after `maxAgeMs`. */
  why(file: Located, maxAgeMs = this.time.patienceMs): string | undefined {
    const now = this.time.now();
    if (now - this.refreshedAt > this.time.longestMs || this.ignoredFiles.size > MAX_VERDICTS) this.refresh();
    const known = this.ignoredFiles.get(file.key);
    if (known) return known;
    if (now - this.checkedAt > maxAgeMs || this.folders.size > MAX_VERDICTS) this.forgetFolders();
    const folder = file.relative.slice(0, file.relative.lastIndexOf('/') + 1);
    const folderKey = file.key.slice(0, file.key.lastIndexOf('/') + 1);
    if (!this.folders.has(folderKey)) this.folders.set(folderKey, folder ? this.judge(file, folder) : undefined);
    const why = this.folders.get(folderKey) ?? this.judge(file, file.relative);
    if (why) this.ignoredFiles.set(file.key, why);
    return why;
  }

  /** `relative` is from the workspace folder of `near`. A folder's ends in a slash. */
  byGit(near: Located, relative: string): string | undefined {
    if (!this.settings.respectGitignore) return undefined;
    const cut = relative.lastIndexOf('/') + 1;
    const { rules, fromRoot, workspaceFromRoot } = this.places.of(near.folder, relative.slice(0, cut));
    const path = fromRoot + relative.slice(cut);
    // Whoever opens an ignored folder as a workspace means to work in it.
    return path ? whyMatched(rules, path, workspaceFromRoot) : undefined;
  }

  refresh(): void {
    this.refreshedAt = this.time.now();
    this.ignoredFiles.clear();
    this.forgetFolders();
  }

  private forgetFolders(): void {
    this.checkedAt = this.time.now();
    this.folders.clear();
    this.places.clear();
  }

  private judge(near: Located, relative: string): string | undefined {
    return this.byName(relative, near.folder.path) ?? this.byGit(near, relative);
  }
}
