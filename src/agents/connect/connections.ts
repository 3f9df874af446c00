import { existsSync, lstatSync, mkdirSync, readFileSync } from 'node:fs';
import { dirname, join, toNamespacedPath } from 'node:path';
import { agentsOn, MARK, type Agent, type Machine } from './agents';
import { editFile, endOfLinks, readText, removeIfEmpty } from './files';
import { checked, hasEntries, hasSharedLine, withEntries, withoutEntries } from './hookEntries';
import { upToDate } from './migration';
import { OwnFolder, type Added, type Sources } from './ownFolder';

export type Left = 'nothing' | 'theirs' | 'hook';

/** Adds the hook to an agent's settings, and takes it out again. A method that throws has changed nothing. */
export class Connections {
  readonly agents: readonly Agent[];
  readonly ownFolder: OwnFolder;

  constructor(machine: Machine, sources: Sources) {
    this.agents = agentsOn(machine, () => readFileSync(join(sources.bundles, 'opencodePlugin.js'), 'utf8'));
    this.ownFolder = new OwnFolder(machine, sources);
  }

  get connected(): Agent[] {
    return this.agents.filter((agent) => hasHook(agent.file, agent.entries ? hasEntries : isMarked));
  }

  /** The files that run the hook. An editor with other variables may have connected one that this one does not know. */
  get filesInUse(): string[] {
    const known = this.agents.map(({ file }) => file);
    const others = Object.keys(this.ownFolder.added()).filter((file) => !known.includes(file));
    return [...this.connected.map(({ file }) => file), ...others.filter((file) => hasHook(file, isMarked))];
  }

  /** Throws what stands in the way of changing the agent's file. */
  check(agent: Agent): void {
    edited(agent, readText(agent.file).text);
  }

  connect(agent: Agent): void {
    const { file } = agent;
    this.check(agent);
    try {
      this.ownFolder.install();
      const earlier = this.ownFolder.added()[file];
      const made = existsSync(file) ? {} : { file: true, target: isLink(file) ? endOfLinks(file) : undefined };
      const folder = mkdirSync(dirname(file), { recursive: true }) ?? earlier?.folder;
      editFile(file, (before) => {
        const { text, created } = edited(agent, before);
        const containers = [...new Set([...(earlier?.containers ?? []), ...created])];
        if (text !== before) this.ownFolder.setAdded(file, { ...earlier, containers, ...made, folder });
        return text;
      });
    } finally {
      this.removeIfUnused();
    }
  }

  /**
   * Removes the hook, and says what it has left in the agent's file. That is `nothing`, or `theirs` for something that
   * the user added beside the hook, or `hook` if the user has changed the hook so that it cannot be removed safely.
   */
  disconnect(agent: Agent): Left {
    const { file, entries, whole } = agent;
    const added = this.ownFolder.added()[file] ?? likelyAdded(agent);
    // The user may since have moved the file, and left a link to it.
    const wasMadeByUs = added.file && (!isLink(file) || endOfLinks(file) === added.target);
    let left: Left = 'nothing';
    editFile(file, (before) => {
      const isAsWritten = whole?.() === upToDate(agent, before);
      const text = isAsWritten
        ? ''
        : entries
          ? checked(before, withoutEntries(before, added.containers ?? []))
          : before;
      if (text !== '' && before !== '' && (whole || hasSharedLine(before))) left = 'theirs';
      return text !== '' ? text : wasMadeByUs ? undefined : added.file && !whole ? '{}\n' : '';
    });
    if (this.connected.includes(agent)) return 'hook';
    // Windows spells a folder that it has made as `\\?\C:\…`.
    if (added.folder) removeEmptyFolders(toNamespacedPath(dirname(file)), toNamespacedPath(added.folder));
    this.ownFolder.setAdded(file, undefined);
    this.removeIfUnused();
    return left;
  }

  /** Brings what an earlier release wrote up to date. A file that cannot be changed does not hold up the others. */
  migrate(onFailure: (agent: Agent, error: Error) => void): void {
    for (const agent of this.connected) {
      try {
        editFile(agent.file, (text) => upToDate(agent, text));
      } catch (error) {
        onFailure(agent, error as Error);
      }
    }
  }

  private removeIfUnused(): void {
    if (this.filesInUse.length === 0) this.ownFolder.remove();
  }
}

const isLink = (path: string): boolean => lstatSync(path, { throwIfNoEntry: false })?.isSymbolicLink() ?? false;

const isMarked = (text: string): boolean => text.includes(MARK);

function hasHook(file: string, isIn: (text: string) => boolean): boolean {
  let text = '';
  try {
    text = readText(file).text;
    return isIn(text);
  } catch {
    // Once the user has mended the file, its hook must still be there to run.
    return isMarked(text);
  }
}

function edited({ entries, whole }: Agent, text: string): { text: string; created: string[] } {
  if (whole && text === '') return { text: whole(), created: [] };
  // Hooks of the user's own may have been left in the file that was ours.
  if (entries && (!whole || text.includes('"hooks"'))) return withEntries(text, entries);
  if (!isMarked(text)) throw new Error('It exists already, and ThrashWatch did not write it.');
  return { text, created: [] };
}

/**
 * Stands in for a record that was deleted. A file that is just what connecting writes anew is ours, and so is a list
 * that holds only our hook.
 */
function likelyAdded(agent: Agent): Added {
  const [text, fresh] = [upToDate(agent, readText(agent.file).text), edited(agent, '')];
  if (text === fresh.text) return { file: true, containers: fresh.created };
  return { containers: agent.whole ? [] : ['hooks', ...Object.keys(agent.entries ?? {})] };
}

function removeEmptyFolders(folder: string, outermost: string): void {
  if (folder.length >= outermost.length && removeIfEmpty(folder)) removeEmptyFolders(dirname(folder), outermost);
}
