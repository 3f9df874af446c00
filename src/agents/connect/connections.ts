import { existsSync, mkdirSync, readdirSync, readFileSync, rmdirSync, rmSync } from 'node:fs';
import { dirname, join, toNamespacedPath } from 'node:path';
import { agentsOn, MARK, type Agent, type Machine } from './agents';
import { endOfLinks, readText, writeAtomically } from './files';
import { hasEntries, withEntries, withoutEntries } from './hookEntries';
import { OwnFolder, type Sources } from './ownFolder';

/** Adds the hook to an agent's settings, and takes it out again. A method that throws has changed nothing. */
export class Connections {
  readonly agents: readonly Agent[];
  readonly ownFolder: OwnFolder;

  constructor(machine: Machine, sources: Sources) {
    this.agents = agentsOn(machine, () => readFileSync(join(sources.bundles, 'opencodePlugin.js'), 'utf8'));
    this.ownFolder = new OwnFolder(machine, sources);
  }

  get connected(): Agent[] {
    return this.agents.filter((agent) => hasHook(agent.file, 'whole' in agent ? isMarked : hasEntries));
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
    const { text: before, encode } = readText(file);
    const { text, created } = edited(agent, before);
    try {
      this.ownFolder.install();
      if (text === before) return;
      const isNew = !existsSync(file);
      const folder = mkdirSync(dirname(file), { recursive: true });
      const earlier = this.ownFolder.added()[file];
      const containers = [...new Set([...(earlier?.containers ?? []), ...created])];
      this.ownFolder.setAdded(file, { containers, file: isNew || earlier?.file, folder: folder ?? earlier?.folder });
      writeAtomically(file, encode(text));
    } finally {
      this.removeIfUnused();
    }
  }

  disconnect(agent: Agent): void {
    const { file } = agent;
    const { text: before, encode } = readText(file);
    const added = this.ownFolder.added()[file] ?? {};
    if ('whole' in agent) {
      if (isMarked(before)) rmSync(endOfLinks(file));
    } else {
      const text = withoutEntries(before, added.containers ?? []);
      if (text === '' && added.file) rmSync(endOfLinks(file), { force: true });
      else if (text !== before) writeAtomically(file, encode(text));
    }
    // Windows spells a folder that it has made as `\\?\C:\…`.
    if (added.folder) removeEmptyFolders(toNamespacedPath(dirname(file)), toNamespacedPath(added.folder));
    this.ownFolder.setAdded(file, undefined);
    this.removeIfUnused();
  }

  private removeIfUnused(): void {
    if (this.filesInUse.length === 0) this.ownFolder.remove();
  }
}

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

function edited(agent: Agent, text: string): { text: string; created: string[] } {
  if ('entries' in agent) return withEntries(text, agent.entries);
  if (text !== '' && !isMarked(text)) throw new Error('It exists already, and ThrashWatch did not write it.');
  return { text: text || agent.whole(), created: [] };
}

function removeEmptyFolders(folder: string, outermost: string): void {
  if (folder.length < outermost.length || !existsSync(folder) || readdirSync(folder).length > 0) return;
  rmdirSync(folder);
  removeEmptyFolders(dirname(folder), outermost);
}
