// For each real agent: its package and program, how to point it at the scripted model, and its own tools.
import { randomUUID } from 'node:crypto';
import fs from 'node:fs';
import path from 'node:path';

export const COPILOT = 'Copilot in VS Code and Copilot CLI';

const KEY = 'dummy-key';

function put(file, content) {
  fs.mkdirSync(path.dirname(file), { recursive: true });
  fs.writeFileSync(file, content);
}
const read = (file) => (fs.existsSync(file) ? fs.readFileSync(file, 'utf8') : '');
const merge = (file, keys) => put(file, JSON.stringify({ ...JSON.parse(read(file) || '{}'), ...keys }, null, 2));

export const CLIS = {
  'Claude Code': {
    npm: '@anthropic-ai/claude-code@2.1.358',
    wire: 'anthropic',
    bin: '@anthropic-ai/claude-code-linux-x64/claude',
    args: (prompt) => ['-p', prompt, '--permission-mode', 'acceptEdits', '--allowedTools', 'Bash'],
    setUp: ({ url, model }) => ({
      ...(model && { ANTHROPIC_MODEL: model }),
      ANTHROPIC_BASE_URL: url,
      ANTHROPIC_API_KEY: KEY,
      CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC: '1',
      DISABLE_AUTOUPDATER: '1',
      DISABLE_TELEMETRY: '1',
      DISABLE_ERROR_REPORTING: '1',
      CLAUDE_CODE_DISABLE_OFFICIAL_MARKETPLACE_AUTOINSTALL: '1',
    }),
    read: (file_path) => ['Read', { file_path }],
    edit: (file_path, old_string, new_string) => ['Edit', { file_path, old_string, new_string }],
    shell: (command) => ['Bash', { command }],
    subagent: (prompt) => [
      'Agent',
      { description: 'A part', prompt, subagent_type: 'general-purpose', run_in_background: false },
    ],
  },
  'Codex CLI': {
    npm: '@openai/codex@0.177.3',
    wire: 'responses',
    bin: '@openai/codex/bin/codex.js',
    // A user approves each hook once in the terminal. The last flag is Codex's stand-in for that in automation.
    args: (prompt) => [
      'exec',
      '--skip-git-repo-check',
      '--sandbox',
      'workspace-write',
      prompt,
      '--dangerously-bypass-hook-trust',
    ],
    setUp({ url, home, model = 'gpt-5.5' }) {
      const file = `${home}/.codex/config.toml`;
      const tables = /^\[[^]*/m.exec(read(file))?.[0] ?? ''; // Keep trust, plugins and whatever else sits in a [table].
      put(
        file,
        [
          `model = "${model}"`,
          'model_provider = "mock"',
          'check_for_update_on_startup = false',
          'web_search = "disabled"',
          'analytics.enabled = false',
          'feedback.enabled = false',
          'otel.metrics_exporter = "none"',
          ...['apps', 'remote_plugin', 'daemon_auto_start', 'daemon_updates'].map((name) => `features.${name} = false`),
          `model_providers.mock = { name = "mock", base_url = "${url}/v1", env_key = "MOCK_KEY", wire_api = "responses" }`,
          tables,
        ].join('\n'),
      );
      return { MOCK_KEY: KEY };
    },
    read: (file) => ['exec_command', { cmd: `cat '${file}'` }],
    edit: (file, from, to, cwd) => [
      'apply_patch',
      `*** Begin Patch\n*** Update File: ${path.relative(cwd, file)}\n@@\n-${from}\n+${to}\n*** End Patch\n`,
    ],
    shell: (cmd) => ['exec_command', { cmd }],
  },
  'Gemini CLI': {
    npm: '@google/gemini-cli@0.72.0',
    wire: 'gemini',
    bin: '@google/gemini-cli/bundle/gemini.js',
    args: (prompt, model = 'gemini-2.5-pro') => ['--model', model, '--approval-mode', 'yolo', '--prompt', prompt],
    setUp({ url, home }) {
      merge(`${home}/.gemini/settings.json`, {
        general: { enableAutoUpdate: false, enableAutoUpdateNotification: false },
        telemetry: { enabled: false },
        privacy: { usageStatisticsEnabled: false },
        security: { auth: { selectedType: 'gemini-api-key' } },
      });
      return { GOOGLE_GEMINI_BASE_URL: url, GEMINI_API_KEY: KEY, GEMINI_CLI_TRUST_WORKSPACE: 'true' };
    },
    read: (file_path) => ['read_file', { file_path }],
    edit: (file_path, old_string, new_string) => [
      'replace',
      // Gemini's own guard ends a run of identical calls, which would look like our stop.
      { file_path, old_string, new_string, instruction: `Change the line. ${randomUUID()}` },
    ],
    shell: (command) => ['run_shell_command', { command }],
    subagent: (prompt) => ['invoke_agent', { agent_name: 'generalist', prompt }],
    finish: { name: 'complete_task', args: { result: { response: 'Done.' } } },
  },
  opencode: {
    npm: 'opencode-ai@1.19.5',
    wire: 'chat',
    bin: 'opencode-linux-x64/bin/opencode',
    args: (prompt) => ['run', '--title', 'mock', prompt],
    setUp({ url, home, model = 'mock' }) {
      merge(`${home}/.config/opencode/opencode.json`, {
        model: `mock/${model}`,
        autoupdate: false,
        share: 'disabled',
        enabled_providers: ['mock'],
        provider: {
          mock: {
            npm: '@ai-sdk/openai-compatible',
            options: { baseURL: `${url}/v1`, apiKey: KEY },
            models: { [model]: {} },
          },
        },
      });
      const off = ['AUTOUPDATE', 'MODELS_FETCH', 'LSP_DOWNLOAD', 'DEFAULT_PLUGINS'];
      return {
        ...Object.fromEntries(off.map((name) => [`OPENCODE_DISABLE_${name}`, '1'])),
        npm_config_offline: 'true',
      };
    },
    read: (filePath) => ['read', { filePath }],
    edit: (filePath, oldString, newString) => ['edit', { filePath, oldString, newString }],
    shell: (command) => ['bash', { command, description: 'Run it' }],
    subagent: (prompt) => ['task', { description: 'A part', prompt, subagent_type: 'general' }],
  },
  'opencode 2': {
    npm: '@opencode/cli@2.2.5',
    connectsAs: 'opencode',
    wire: 'chat',
    bin: '@opencode/cli-linux-x64/bin/opencode',
    args: (prompt) => ['run', '--title', 'mock', prompt],
    setUp: (options) => CLIS.opencode.setUp(options),
    read: (file) => ['read', { path: file }],
    edit: (file, oldString, newString) => ['edit', { path: file, oldString, newString }],
    shell: (command) => ['shell', { command }],
    subagent: (prompt) => ['subagent', { description: 'A part', prompt, agent: 'general' }],
  },
  'Copilot CLI': {
    npm: '@github/copilot@1.0.102',
    connectsAs: COPILOT,
    wire: 'chat',
    bin: '@github/copilot-linux-x64/copilot',
    args: (prompt) => ['--prompt', prompt, '--allow-all-tools'],
    setUp: ({ url, model = 'mock' }) => ({
      COPILOT_PROVIDER_BASE_URL: `${url}/v1`,
      COPILOT_PROVIDER_API_KEY: KEY,
      COPILOT_MODEL: model,
      COPILOT_OFFLINE: 'true',
      COPILOT_AUTO_UPDATE: 'false',
    }),
    read: (file) => ['view', { path: file }],
    edit: (file, old_str, new_str) => ['edit', { path: file, old_str, new_str }],
    shell: (command) => ['bash', { command, description: 'Run it' }],
  },
};
