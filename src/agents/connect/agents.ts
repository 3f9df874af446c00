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

/** An agent shares a file with the user, in which each event gets one entry, or it has a file that begins as ours. */
export interface Agent {
  readonly name: string;
  /** The agents that read its file, if it is more than one. */
  readonly serves?: readonly AgentName[];
  /** What must be restarted to read the hook. */
  readonly toRestart?: string;
  readonly file: string;
  readonly canBeStopped?: boolean;
  /** Missing if the file is not JSON. */
  readonly entries?: Readonly<Record<string, object>>;
  readonly whole?: () => string;
}

/** Every entry and every file of ours has this in it. */
export const MARK = '.thrashwatch';

// Every shell expands `~` to one word, whatever is in the name. Gemini would hand a failure to the model.
const SH = '/bin/sh ~/.thrashwatch/hook 2>/dev/null || true';
const POWERSHELL = 'try { & ~/.thrashwatch/hook.cmd } catch {}; exit 0';

// Cursor runs Claude's hooks too. It appends a here-document to the command, or on Windows pipes into it.
const SH_WRAPPABLE = `/bin/sh -c '${SH}'`;
const POWERSHELL_WRAPPABLE = '& $env:USERPROFILE/.thrashwatch/hook.cmd; trap { continue }; exit 0';

/** The longest first, as one lies within another. */
export const OUR_COMMANDS = [SH_WRAPPABLE, POWERSHELL_WRAPPABLE, SH, POWERSHELL];

/** Any command that runs the hook, also one that the user has changed. */
export const RUNS_HOOK = /\/\.thrashwatch\/hook(\.cmd)?(?![\w.])/;

/** The hook gives up after one second. This is for a runtime that does not even start. */
const TIMEOUT_SECONDS = 10;

export function agentsOn({ home, env, platform }: Machine, opencodePlugin: () => string): Agent[] {
  const isWindows = platform === 'win32';
  const entry = (matcher: string, more?: object): object => ({
    matcher,
    hooks: [{ type: 'command', command: isWindows ? POWERSHELL : SH, timeout: TIMEOUT_SECONDS, ...more }],
  });
  const claudeShell = isWindows ? { command: POWERSHELL_WRAPPABLE, shell: 'powershell' } : { command: SH_WRAPPABLE };
  const copilotHook = {
    type: 'command',
    matcher: 'edit|create|str_replace_editor|apply_patch|bash|powershell',
    bash: SH,
    powershell: POWERSHELL,
    timeoutSec: TIMEOUT_SECONDS,
  };
  return [
    {
      name: 'Claude Code',
      canBeStopped: true,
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
      toRestart: 'Gemini CLI',
      canBeStopped: true,
      file: join(env.GEMINI_CLI_HOME || home, '.gemini', 'settings.json'),
      entries: { AfterTool: entry('replace|write_file|run_shell_command', { timeout: TIMEOUT_SECONDS * 1000 }) },
    },
    {
      name: 'Copilot in VS Code and Copilot CLI',
      serves: ['Copilot in VS Code', 'Copilot CLI'],
      toRestart: 'Copilot CLI, if you use it',
      file: join(env.COPILOT_HOME || join(home, '.copilot'), 'hooks', 'thrashwatch.json'),
      entries: { postToolUse: copilotHook },
      whole: () => `${JSON.stringify({ version: 1, hooks: { postToolUse: [copilotHook] } }, null, 2)}\n`,
    },
    {
      name: 'opencode',
      toRestart: 'opencode',
      canBeStopped: true,
      file: join(env.XDG_CONFIG_HOME || join(home, '.config'), 'opencode', 'plugins', 'thrashwatch.js'),
      whole: opencodePlugin,
    },
  ];
}
