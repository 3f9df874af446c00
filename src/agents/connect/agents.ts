import { join } from 'node:path';
import type { AgentName } from '../protocol';

// What each agent is given. These entries stay in users' files, and Codex drops a hook whose command has changed.
// So nothing in them may depend on the release, the editor or the home folder's name.

/** The machine that the agents run on. */
export interface Machine {
  readonly home: string;
  readonly env: NodeJS.ProcessEnv;
  readonly platform: NodeJS.Platform;
}

/** An agent shares a file with the user, in which each event gets one entry, or it has a file that is all ours. */
export type Agent = { readonly name: AgentName; readonly file: string } & (
  { readonly entries: Readonly<Record<string, object>> } | { readonly whole: () => string }
);

/** Every entry and every file of ours has this in it. */
export const MARK = '.thrashwatch';

// Every shell expands `~` to one word, whatever is in the name. Gemini would hand a failure to the model.
const SH = '/bin/sh ~/.thrashwatch/hook 2>/dev/null || true';
const POWERSHELL = 'try { & ~/.thrashwatch/hook.cmd } catch {}; exit 0';

export const OUR_COMMAND = /~\/\.thrashwatch\/hook(\.cmd)?\s/;

/** The hook gives up after one second. This is for a runtime that does not even start. */
const TIMEOUT_SECONDS = 10;

export function agentsOn({ home, env, platform }: Machine, opencodePlugin: () => string): Agent[] {
  const isWindows = platform === 'win32';
  const entry = (matcher: string, more?: object): object => ({
    matcher,
    hooks: [{ type: 'command', command: isWindows ? POWERSHELL : SH, timeout: TIMEOUT_SECONDS, ...more }],
  });
  const claudeShell = isWindows ? { shell: 'powershell' } : {};
  const copilotHook = {
    type: 'command',
    matcher: 'edit|create|apply_patch|bash|powershell',
    bash: SH,
    powershell: POWERSHELL,
    timeoutSec: TIMEOUT_SECONDS,
  };
  return [
    {
      name: 'Claude Code',
      file: join(env.CLAUDE_CONFIG_DIR || join(home, '.claude'), 'settings.json'),
      entries: {
        PostToolUse: entry('Edit|MultiEdit|Write|NotebookEdit|Bash|PowerShell', claudeShell),
        // A command that ends in a failing test fires this event instead.
        PostToolUseFailure: entry('Bash|PowerShell', claudeShell),
      },
    },
    {
      name: 'Codex CLI',
      file: join(env.CODEX_HOME || join(home, '.codex'), 'hooks.json'),
      entries: { PostToolUse: entry('apply_patch|Bash') },
    },
    {
      name: 'Gemini CLI',
      file: join(env.GEMINI_CLI_HOME || home, '.gemini', 'settings.json'),
      entries: { AfterTool: entry('replace|write_file|run_shell_command', { timeout: TIMEOUT_SECONDS * 1000 }) },
    },
    {
      name: 'Copilot CLI',
      file: join(env.COPILOT_HOME || join(home, '.copilot'), 'hooks', 'thrashwatch.json'),
      whole: () => `${JSON.stringify({ version: 1, hooks: { postToolUse: [copilotHook] } }, null, 2)}\n`,
    },
    {
      name: 'opencode',
      file: join(env.XDG_CONFIG_HOME || join(home, '.config'), 'opencode', 'plugins', 'thrashwatch.js'),
      whole: opencodePlugin,
    },
  ];
}
