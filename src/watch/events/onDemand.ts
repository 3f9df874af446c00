import { join } from 'node:path';
import type { FileRef } from '../../core/basics/fileRef';
import { statIfThere } from '../disk';
import type { Ignores } from '../ignore/ignores';
import type { Located } from '../paths';
import type { Context } from '../types';

/** A command that loops writes one of the files that were written last. */
const MAX_CHECKED_FILES = 100;

/** An agent's hook runs before the file event comes, and its agent is waiting. So these files are read at once. */
export class OnDemand {
  constructor(
    private readonly context: Context,
    private readonly ignores: Ignores,
    private readonly reader: { knownFiles(): FileRef[]; readNow(file: Located): void },
  ) {}

  isInWorkspace(path: string): boolean {
    return this.context.editor.paths.locate(path) !== undefined;
  }

  /** Waits, for a while, until the editor has saved what an agent has edited in it. */
  async untilSaved(paths: readonly string[], withinMs: number): Promise<void> {
    const { editor, time } = this.context;
    const files = paths.flatMap((path) => editor.paths.locate(path) ?? []);
    for (const file of files) editor.namedByHook(file);
    // Copilot's hook can come even before the file that it makes.
    const isAwaited = (file: Located, waitedMs: number): boolean =>
      editor.isAgentSaving(file) || (waitedMs < time.overdueMs && !statIfThere(file.path)?.size);
    for (let ms = 0; ms < withinMs && files.some((file) => isAwaited(file, ms)); ms += time.pollMs)
      await new Promise((resolve) => setTimeout(resolve, time.pollMs));
  }

  /** Counts the write that an agent says it has just made. Returns the file, unless that is not watched. */
  readWritten(path: string): FileRef | undefined {
    const found = this.context.editor.paths.locate(path);
    // The path may be spelled as the agent knows it, through another link.
    const file = found && { ...found, path: join(found.folder.path, found.relative) };
    if (!file || this.ignores.why(file)) return undefined;
    if (this.hasJustChanged(file)) this.reader.readNow(file);
    return file;
  }

  /** Reads the known files that a command may have written. */
  readChanged(): void {
    const latest = new Map(
      this.reader
        .knownFiles()
        .reverse()
        .map(({ key, path }) => [key, path]),
    );
    for (const path of [...latest.values()].slice(0, MAX_CHECKED_FILES)) {
      const file = this.context.editor.paths.locate(path);
      if (file && this.hasJustChanged(file) && !this.ignores.why(file)) this.reader.readNow(file);
    }
  }

  /** An older change has had its event, and has been dealt with. */
  private hasJustChanged({ path }: FileRef): boolean {
    const { time } = this.context;
    return Math.abs(time.wall() - (statIfThere(path)?.ctimeMs ?? Infinity)) < time.staleMs;
  }
}
