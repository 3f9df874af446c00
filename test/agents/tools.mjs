// Every tool that a real agent offers its model. An agent chooses them by the model's name, so some name one.

const patch = ({ file, from, to }) =>
  `*** Begin Patch\n*** Update File: ${file}\n@@\n-${from}\n+${to}\n*** End Patch\n`;

const words = (text) => text.trim().split(/\s+/);

/**
 * `writers` write the file that they name. Each has the call that turns the line `from` into `to`, which leaves the
 * whole `content`; with no `call`, it is the agent's usual edit. `others` name no file to write, though some run commands.
 */
export const TOOLS = {
  'Claude Code': {
    readsFirst: true,
    writers: [
      { tool: 'Edit' },
      {
        tool: 'Write',
        model: 'claude-3-7-sonnet-latest',
        call: ({ file, content }) => ['Write', { file_path: file, content }],
      },
      {
        tool: 'NotebookEdit',
        model: 'claude-3-7-sonnet-latest',
        isForNotebooks: true,
        call: ({ file, to }) => ['NotebookEdit', { notebook_path: file, cell_id: 'only', new_source: to }],
      },
    ],
    others: words(`
      Agent Bash CronCreate CronDelete CronList DeferredToolPlaceholder EnterWorktree ExitWorktree ListAgents Monitor
      Read ReportFindings ScheduleWakeup SendMessage Skill TaskCreate TaskGet TaskList TaskStop TaskUpdate ToolSearch
      WebFetch WebSearch Workflow`),
  },
  'Codex CLI': {
    writers: [
      { tool: 'apply_patch' },
      {
        tool: 'apply_patch',
        way: 'called from JavaScript',
        model: 'gpt-6.3-astra',
        call: (edit) => ['exec', `await tools.apply_patch(${JSON.stringify(patch(edit))})`],
      },
      {
        tool: 'exec_command',
        way: 'that is given a patch',
        model: 'unknown',
        call: (edit) => ['exec_command', { cmd: `apply_patch <<'EOF'\n${patch(edit)}EOF` }],
      },
    ],
    others: words(`
      clock__curr_time close_agent create_goal exec followup_task get_goal interrupt_agent list_agent_models list_agents
      list_mcp_resource_templates list_mcp_resources read_mcp_resource request_user_input request_user_input_async
      resume_agent send_input send_message send_message_to_user_async sleep spawn_agent tool_search update_goal
      view_image wait wait_agent write_stdin`),
  },
  'Gemini CLI': {
    writers: [
      { tool: 'replace' },
      {
        tool: 'write_file',
        model: 'gemini-3-pro-preview',
        call: ({ file, content }) => ['write_file', { file_path: file, content }],
      },
    ],
    others: words(`
      activate_skill enter_plan_mode glob google_web_search grep_search invoke_agent list_background_processes
      list_directory read_background_output read_file run_shell_command update_topic web_fetch write_todos`),
  },
  opencode: {
    readsFirst: true,
    writers: [
      { tool: 'edit' },
      { tool: 'write', call: ({ file, content }) => ['write', { filePath: file, content }] },
      { tool: 'apply_patch', model: 'gpt-5.5', call: (edit) => ['apply_patch', { patchText: patch(edit) }] },
    ],
    others: words('bash glob grep read skill task todowrite webfetch'),
  },
  'opencode 2': {
    readsFirst: true,
    writers: [
      { tool: 'edit' },
      { tool: 'write', call: ({ file, content }) => ['write', { path: file, content }] },
      { tool: 'patch', model: 'gpt-5.5', call: (edit) => ['patch', { patchText: patch(edit) }] },
    ],
    others: words(`
      execute glob grep list_mcp_resources models question read read_mcp_resource session_move session_rename shell skill
      subagent webfetch websearch worktree_create worktree_list worktree_remove`),
  },
  'Copilot CLI': {
    writers: [
      { tool: 'edit' },
      {
        tool: 'create',
        model: 'claude-sonnet-4.5',
        isForNewFiles: true,
        call: ({ file, content }) => ['create', { path: file, file_text: content }],
      },
      { tool: 'apply_patch', model: 'gpt-5.5', call: (edit) => ['apply_patch', patch(edit)] },
    ],
    others: words(`
      bash fetch_copilot_cli_documentation glob grep list_agents list_bash read_agent read_bash rg session_store_sql
      skill sql stop_bash task view write_agent`),
  },
};

/** For its newer models, Codex sends the tools as a part of the conversation. */
export const toolsIn = ({ tools = [], input = [] }) => [
  ...tools,
  ...[input].flat().flatMap((item) => (item.type === 'additional_tools' ? item.tools : [])),
];

/** Tools that a request only names in its text, which is searched as JSON. */
const IN_TEXT = [
  // Claude loads these when the model asks.
  /(?<=before calling them:(?:\\n\w+)*\\n)\w+/g,
  // Codex and opencode 2 have these called from JavaScript.
  /(?<=\\n### `)\w+(?=`\\n)/g,
  /(?<=- tools\.\w+\.)\w+/g,
];

/** The name of every tool that the agent has offered in a run. */
export function offeredIn({ requests }) {
  const namesOf = (tool) =>
    (tool.tools ?? tool.functionDeclarations)?.flatMap(namesOf) ?? (tool[tool.type] ?? tool).name ?? tool.type;
  const names = requests.flatMap(({ body }) => [
    ...toolsIn(body).flatMap(namesOf),
    ...IN_TEXT.flatMap((pattern) => JSON.stringify(body).match(pattern) ?? []),
  ]);
  return [...new Set(names)];
}
