import { homedir } from 'node:os';
import { join } from 'node:path';
import type { Agents } from './agents/main';
import type { Settings } from './settings';
import { statIfThere } from './watch/disk';

/** Loads the code that talks to agents, which is a bundle of its own, only once the user has asked for it. */
export class AgentSwitch {
  private agents?: Promise<Agents>;

  constructor(
    settings: Settings,
    private readonly parts: ConstructorParameters<typeof Agents>,
  ) {
    this.configure(settings);
  }

  configure({ tellAgents }: Settings): void {
    // A window that has telling turned off must be able to say so to the hook.
    if (tellAgents || this.agents || statIfThere(join(homedir(), '.thrashwatch', 'hook.cjs')))
      void this.load().then((agents) => agents.refresh());
  }

  async showList(): Promise<void> {
    await (await this.load()).showList();
  }

  dispose(): void {
    void this.agents?.then((agents) => agents.dispose());
  }

  private load(): Promise<Agents> {
    return (this.agents ??= import('./agents/main').then(({ Agents }) => new Agents(...this.parts)));
  }
}
