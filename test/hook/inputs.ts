// What each agent hands its hook after an edit and after a shell command, and where a note must be in the output.
const nested = (output) => output.hookSpecificOutput.additionalContext;

export const INPUTS = {
  'Claude Code': {
    base: (cwd, id) => ({ session_id: id, cwd, hook_event_name: 'PostToolUse' }),
    edit: (file_path) => ({ tool_name: 'Edit', tool_input: { file_path }, tool_response: { originalFile: 'SECRET' } }),
    shell: (command) => ({ tool_name: 'Bash', tool_input: { command } }),
    noteIn: nested,
  },
  'Codex CLI': {
    base: (cwd, id) => ({ session_id: id, turn_id: 't', cwd, hook_event_name: 'PostToolUse' }),
    edit: (path) => ({
      tool_name: 'apply_patch',
      tool_input: { command: `*** Begin Patch\n*** Update File: ${path}\n@@\n-SECRET\n+b\n*** End Patch\n` },
    }),
    shell: (command) => ({ tool_name: 'Bash', tool_input: { command } }),
    noteIn: nested,
  },
  'Gemini CLI': {
    base: (cwd, id) => ({ session_id: id, cwd, hook_event_name: 'AfterTool', timestamp: 'now' }),
    edit: (file_path) => ({ tool_name: 'replace', tool_input: { file_path }, tool_response: { llmContent: 'SECRET' } }),
    shell: (command) => ({ tool_name: 'run_shell_command', tool_input: { command } }),
    noteIn: nested,
  },
  'Copilot CLI': {
    base: (cwd, id) => ({ sessionId: id, cwd, timestamp: 1 }),
    edit: (path) => ({ toolName: 'edit', toolArgs: { path, new_str: 'SECRET' } }),
    shell: (command) => ({ toolName: 'bash', toolArgs: { command } }),
    noteIn: (output) => output.additionalContext,
  },
  opencode: {
    base: (cwd, id) => ({ sessionID: id, cwd }),
    edit: (filePath) => ({ tool: 'edit', args: { filePath, newString: 'SECRET' } }),
    shell: (command) => ({ tool: 'bash', args: { command } }),
    noteIn: (output) => output.text,
  },
  'Copilot in VS Code': {
    base: (cwd, id) => ({ session_id: id, cwd, hook_event_name: 'PostToolUse', timestamp: 'now' }),
    edit: (filePath) => ({ tool_name: 'replace_string_in_file', tool_input: { filePath, newString: 'SECRET' } }),
    shell: (command) => ({ tool_name: 'run_in_terminal', tool_input: { command } }),
    noteIn: nested,
  },
  Cursor: {
    base: (cwd, id) => ({ conversation_id: id, cursor_version: '3', workspace_roots: [cwd] }),
    edit: (file_path) => ({ tool_name: 'Write', tool_input: { file_path, content: 'SECRET' } }),
    shell: (command) => ({ tool_name: 'Shell', tool_input: { command } }),
    noteIn: (output) => output.additional_context,
  },
};

export function inputOf(agent, tool, argument, cwd, id = 'first') {
  return { ...INPUTS[agent].base(cwd, id), ...INPUTS[agent][tool](argument) };
}
