import { chmodSync, existsSync, mkdirSync, readdirSync, readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { MARK, type Machine } from './agents';
import { removeIfEmpty, writeAtomically } from './files';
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
  /** Where the file was made, if its path was a link. */
  readonly target?: string;
  /** The outermost one. */
  readonly folder?: string;
}

/** More editors than one person has. */
const MAX_RUNTIMES = 8;

/** The names of all that ThrashWatch writes, by the folder that it lies in. */
const OWN_FILES = {
  windows: /^[0-9a-z]{16,17}$/,
  names: /^\d+-.*\.name$/,
  '': /^(hook(\.cmd|\.cjs)?|added\.json|runtimes\.json)$/,
};

/** `~/.thrashwatch`: the launcher that agents run, the hook that it starts, and the record of what was added. */
export class OwnFolder {
  readonly path: string;

  constructor(
    private readonly machine: Machine,
    private readonly sources: Sources,
  ) {
    this.path = join(machine.home, MARK);
  }

  get isInstalled(): boolean {
    return existsSync(join(this.path, 'hook.cjs'));
  }

  /**
   * An update moves the extension and may move the editor. So every window adds its runtime to those that are there.
   */
  install(): void {
    const { runtime, bundles } = this.sources;
    mkdirSync(this.path, { recursive: true, mode: 0o700 });
    chmodSync(this.path, 0o700);
    this.put('hook.cjs', readFileSync(join(bundles, 'hook.cjs'), 'utf8'));
    const others = Object.values(this.read('runtimes.json')).filter(
      (path) => typeof path === 'string' && existsSync(path),
    );
    const runtimes = [...new Set([...(others as string[]), runtime])].slice(-MAX_RUNTIMES);
    this.put('runtimes.json', JSON.stringify(runtimes, null, 2));
    if (this.machine.platform !== 'win32') return this.put('hook', shellLauncher(runtimes));
    const { script, names } = batchLauncher(runtimes);
    mkdirSync(join(this.path, 'names'), { recursive: true });
    this.removeFrom('names', names);
    for (const name of names) this.put(join('names', name), '');
    this.put('hook.cmd', script);
  }

  /** Whatever the user has put in the folder stays. */
  remove(): void {
    for (const folder of ['windows', 'names', ''] as const) {
      this.removeFrom(folder);
      removeIfEmpty(join(this.path, folder));
    }
  }

  /** By the agent's file. */
  added(): Readonly<Record<string, Added | undefined>> {
    return this.read('added.json') as Record<string, Added>;
  }

  setAdded(file: string, added: Added | undefined): void {
    if (this.isInstalled) this.put('added.json', JSON.stringify({ ...this.added(), [file]: added }, null, 2));
  }

  private read(name: string): Record<string, unknown> {
    try {
      return { ...(JSON.parse(readFileSync(join(this.path, name), 'utf8')) as object) };
    } catch {
      return {};
    }
  }

  private removeFrom(folder: keyof typeof OWN_FILES, kept: readonly string[] = []): void {
    const path = join(this.path, folder);
    for (const name of existsSync(path) ? readdirSync(path) : [])
      if (OWN_FILES[folder].test(name) && !kept.includes(name)) rmSync(join(path, name), { force: true });
  }

  private put(name: string, content: string): void {
    const path = join(this.path, name);
    if (!existsSync(path) || readFileSync(path, 'utf8') !== content) writeAtomically(path, content);
  }
}
