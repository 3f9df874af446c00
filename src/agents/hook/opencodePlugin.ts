// opencode has plugins instead of hook commands. This one runs inside opencode, and only calls the hook.
import { execFile } from 'node:child_process';
import { homedir } from 'node:os';
import { join } from 'node:path';

interface Opencode {
  readonly directory: string;
  readonly client: { readonly session: { abort(request: { path: { id: string } }): Promise<unknown> } };
}

type AfterTool = (
  call: { tool: string; sessionID: string; args: unknown },
  result: { output: string },
) => Promise<void>;

const TOOLS = ['edit', 'write', 'apply_patch', 'bash'];

function runHook(input: object): Promise<string> {
  const [shell, ...args] =
    process.platform === 'win32' ? ['cmd.exe', '/d', '/c', '.\\hook.cmd'] : ['/bin/sh', './hook'];
  const options = { cwd: join(homedir(), '.thrashwatch'), timeout: 5000, windowsHide: true };
  return new Promise((done) => {
    const { stdin } = execFile(shell, args, options, (_error, output) => done(output));
    stdin?.on('error', () => {}).end(JSON.stringify(input));
  });
}

export const ThrashWatch = ({ client, directory }: Opencode): Promise<{ 'tool.execute.after': AfterTool }> =>
  Promise.resolve({
    async 'tool.execute.after'({ tool, sessionID, args }, result) {
      try {
        const output = TOOLS.includes(tool) && (await runHook({ tool, sessionID, args, cwd: directory }));
        if (!output) return;
        const { text, stops } = JSON.parse(output) as { text: string; stops: boolean };
        result.output += `\n\n${text}`;
        if (stops) client.session.abort({ path: { id: sessionID } }).catch(() => {});
      } catch {
        // An error would replace the tool's result.
      }
    },
  });
