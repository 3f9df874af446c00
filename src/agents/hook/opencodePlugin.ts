// opencode has plugins instead of hook commands. This one runs inside opencode, and only calls the hook.
import { execFile } from 'node:child_process';
import { homedir } from 'node:os';
import { join } from 'node:path';

interface Session {
  /** Set for a subagent's. */
  readonly parentID?: string;
}

interface Version1 {
  readonly directory: string;
  readonly client: {
    readonly session: {
      get(request: { path: { id: string } }): Promise<{ data?: Session }>;
      abort(request: { path: { id: string } }): Promise<unknown>;
    };
  };
}

interface Version2 {
  readonly location: { readonly directory: string };
  readonly tool: { hook(name: 'execute.after', listener: (event: Version2Event) => Promise<void>): unknown };
  readonly session: {
    get(request: { sessionID: string }): Promise<Session>;
    interrupt(request: { sessionID: string }): Promise<unknown>;
  };
}

interface Version2Event {
  readonly tool: string;
  readonly sessionID: string;
  readonly input: unknown;
  /** Missing if the tool failed. */
  result?: { readonly content?: string | readonly object[] };
}

interface Use {
  readonly tool: string;
  readonly sessionID: string;
  readonly args: unknown;
}

const TOOLS = ['edit', 'write', 'apply_patch', 'patch', 'bash', 'shell'];

function runHook(input: object): Promise<string> {
  const [shell, ...args] =
    process.platform === 'win32' ? ['cmd.exe', '/d', '/c', '.\\hook.cmd'] : ['/bin/sh', './hook'];
  const options = { cwd: join(homedir(), '.thrashwatch'), timeout: 5000, windowsHide: true };
  return new Promise((done) => {
    const { stdin } = execFile(shell, args, options, (_error, output) => done(output));
    stdin?.on('error', () => {}).end(JSON.stringify(input));
  });
}

async function afterTool(
  use: Use,
  cwd: string,
  sessionOf: () => Promise<Session | undefined>,
  tell: (text: string) => void,
  stop: () => Promise<unknown>,
): Promise<void> {
  try {
    const output =
      TOOLS.includes(use.tool) && (await runHook({ ...use, cwd, parentID: (await sessionOf())?.parentID }));
    if (!output) return;
    const { text, stops } = JSON.parse(output) as { text: string; stops: boolean };
    tell(text);
    if (stops) stop().catch(() => {});
  } catch {
    // An error would replace the tool's result.
  }
}

/** Version 1 calls `server`, and version 2 calls `setup`. */
export default {
  id: 'thrashwatch',
  server: ({ client, directory }: Version1) =>
    Promise.resolve({
      'tool.execute.after': ({ tool, sessionID, args }: Use, result: { output: string }) =>
        afterTool(
          { tool, sessionID, args },
          directory,
          async () => (await client.session.get({ path: { id: sessionID } })).data,
          (text) => (result.output += `\n\n${text}`),
          () => client.session.abort({ path: { id: sessionID } }),
        ),
    }),
  async setup(opencode: Version2): Promise<void> {
    await opencode.tool.hook('execute.after', async (event) => {
      const { tool, sessionID, input: args, result } = event;
      if (!result) return;
      const { content = [] } = result;
      const tell = (text: string): void => {
        event.result = {
          ...result,
          content: typeof content === 'string' ? `${content}\n\n${text}` : [...content, { type: 'text', text }],
        };
      };
      await afterTool(
        { tool, sessionID, args },
        opencode.location.directory,
        () => opencode.session.get({ sessionID }),
        tell,
        () => opencode.session.interrupt({ sessionID }),
      );
    });
  },
};
