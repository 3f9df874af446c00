import { chmodSync, existsSync, mkdirSync, readdirSync, readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { MARK, type Machine } from './agents';
import { writeAtomically } from './files';
import { batchLauncher, shellLauncher } from './launchers';

/** What the hook is made of in this release and this editor. */
export interface Sources {
  /** The editor's own program, which can run as Node. */
  readonly runtime: string;
  /** Holds the bundles of the hook and of the opencode plugin. */
  readonly bundles: string;
}

/** What connecting had to create in and around an agent's file, so that disconnecting can take out just that. */
export interface Added {
  readonly containers?: readonly string[];
  readonly file?: boolean;
  /** The outermost one. */
  readonly folder?: string;
}

/** `~/.thrashwatch`: the launcher that agents run, the hook that it starts, and the record of what was added. */
export class OwnFolder {
  readonly path: string;
  private readonly record: string;

  constructor(
    private readonly machine: Machine,
    private readonly sources: Sources,
  ) {
    this.path = join(machine.home, MARK);
    this.record = join(this.path, 'added.json');
  }

  get isInstalled(): boolean {
    return existsSync(join(this.path, 'hook.cjs'));
  }

  /** An update moves the extension and may move the editor. So every window writes what differs from its own. */
  install(): void {
    const { runtime, bundles } = this.sources;
    mkdirSync(this.path, { recursive: true, mode: 0o700 });
    chmodSync(this.path, 0o700);
    this.put('hook.cjs', readFileSync(join(bundles, 'hook.cjs'), 'utf8'));
    if (this.machine.platform !== 'win32') return this.put('hook', shellLauncher([runtime]));
    const { script, names } = batchLauncher([runtime]);
    const folder = join(this.path, 'names');
    mkdirSync(folder, { recursive: true });
    for (const name of readdirSync(folder)) if (!names.includes(name)) rmSync(join(folder, name));
    for (const name of names) this.put(join('names', name), '');
    this.put('hook.cmd', script);
  }

  remove(): void {
    rmSync(this.path, { recursive: true, force: true });
  }

  /** By the agent's file. Without the record, disconnecting only leaves some empty brackets behind. */
  added(): Readonly<Record<string, Added | undefined>> {
    try {
      return { ...(JSON.parse(readFileSync(this.record, 'utf8')) as Record<string, Added>) };
    } catch {
      return {};
    }
  }

  setAdded(file: string, added: Added | undefined): void {
    if (this.isInstalled) writeAtomically(this.record, JSON.stringify({ ...this.added(), [file]: added }, null, 2));
  }

  private put(name: string, content: string): void {
    const path = join(this.path, name);
    if (!existsSync(path) || readFileSync(path, 'utf8') !== content) writeAtomically(path, content);
  }
}
