import type { Agents } from './agents/main';
import type { Settings } from './settings';

/** Loads the code that talks to agents, which is a bundle of its own, only when the user asks for it. */
export class AgentSwitch {
  private agents?: Promise<Agents>;

  constructor(
    settings: Settings,
    private readonly parts: ConstructorParameters<typeof Agents>,
  ) {
    this.configure(settings);
  }

  configure({ tellAgents }: Settings): void {
    if (tellAgents || this.agents) void this.load().then((agents) => agents.refresh());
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
