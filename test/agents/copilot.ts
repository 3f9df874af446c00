import { join } from 'node:path';
import { appears } from '../editor/workbench';
import { writeFiles } from '../support/files';
import { until } from '../support/until';
import { tidy } from '../ui/tidier';
import { startModel } from './model.mjs';

const TOOLS = {
  wire: 'chat',
  read: (filePath) => ['read_file', { filePath, startLine: 1, endLine: 60 }],
  edit: (filePath, oldString, newString) => ['replace_string_in_file', { filePath, oldString, newString }],
  subagent: (prompt) => ['runSubagent', { description: 'A part', prompt }],
};

const PROMPT = 'Fix the failing test.';

const chatOf = ({ page }) => page.locator('.part.auxiliarybar');

/** Gives a profile a model of its own, with which Copilot needs no account. */
export async function addModel(profile) {
  const model = await startModel(TOOLS, profile.workspace);
  const limits = { toolCalling: true, vision: false, maxInputTokens: 200_000, maxOutputTokens: 8000 };
  const editTools = ['apply-patch', 'find-replace', 'multi-find-replace', 'code-rewrite'];
  const models = [{ id: 'scripted', name: 'Scripted', url: `${model.url}/v1/chat/completions`, editTools, ...limits }];
  writeFiles(join(profile.userData, 'User'), {
    'chatLanguageModels.json': JSON.stringify([
      { name: 'Scripted', vendor: 'customendpoint', apiType: 'chat-completions', models },
    ]),
  });
  profile.restoreUserSettings({ 'chat.disableAIFeatures': false, 'chat.agent.maxRequests': 200 });
  return model;
}

/** Copilot starts when its list of models is first opened. */
export async function wakeCopilot(editor) {
  const { page } = editor;
  await editor.command('Chat: Open Chat (Agent)');
  await page.locator('.part.auxiliarybar').getByText('Auto', { exact: true }).click();
  await page.getByText('Manage Models...').click();
  await page.getByText('Scripted').first().waitFor();
  await page.keyboard.press('Escape');
}

/** The ways to set Copilot going. */
export const ASK = {
  async inTheBox(editor) {
    await chatOf(editor).locator('.interactive-input-editor').click();
    // Restore Checkpoint leaves its request in the box.
    await editor.page.keyboard.press('Control+a');
    await editor.page.keyboard.insertText(PROMPT);
    await editor.page.keyboard.press('Enter');
  },
  async andHideTheChat(editor) {
    await ASK.inTheBox(editor);
    await toggleChat(editor);
  },
  async byEditingTheLastRequest(editor) {
    await (await lastRequest(editor)).getByText(PROMPT).click();
    await chatOf(editor).locator('.interactive-request .interactive-input-editor').click();
    await editor.page.keyboard.press('Enter');
    await confirm(editor);
  },
};

export const toggleChat = ({ page }) => page.keyboard.press('Control+Alt+b');

/** Has Copilot take the steps in the open chat, and returns the model's record of them. */
export async function runCopilot(editor, model, steps, ask = ASK.inTheBox) {
  const run = (model.latest = model.play(steps));
  await uncoverChat(editor);
  await ask(editor);
  for (let progress = -1; !run.isDone; progress = run.served + run.subagent.served)
    await until(() => run.isDone || run.served + run.subagent.served > progress, Boolean, 'Copilot to take a step');
  await chatOf(editor).locator('.chat-response-loading').waitFor({ state: 'hidden' });
  return run;
}

/** Undoes all the edits that have not been kept. */
export async function undo(editor) {
  await uncoverChat(editor);
  await chatOf(editor).getByRole('button', { name: /^Undo/ }).last().click();
  await confirm(editor);
}

/** Goes back to before the last request, which must not be the chat's first. */
export async function restoreCheckpoint(editor) {
  const request = await lastRequest(editor);
  await request.getByText(PROMPT).hover();
  await request.getByText('Restore Checkpoint').click();
  await confirm(editor);
  await chatOf(editor).locator('.interactive-input-editor').getByText('failing').waitFor();
}

/** A warning covers the chat's box and its buttons. */
async function uncoverChat(editor) {
  await tidy(editor.profile, {}, ['notifications.clearAll']);
}

/** The list reuses its rows, so their order in the page says nothing. */
async function lastRequest(editor) {
  const rows = '.monaco-list-row:has(.interactive-request)';
  const indexes = await chatOf(editor)
    .locator(rows)
    .evaluateAll((all) => all.map((row) => Number(row.dataset.index)));
  return chatOf(editor).locator(`${rows}[data-index="${Math.max(...indexes)}"]`);
}

async function confirm({ page }) {
  const yes = page.locator('.monaco-dialog-box').getByRole('button', { name: 'Yes' });
  if (await appears(yes)) await yes.click();
}

/** Keeps the edits so far, so that no dialog asks about them. */
export async function newChat(editor) {
  await uncoverChat(editor);
  const keep = chatOf(editor).getByRole('button', { name: /^Keep/ });
  if (await keep.count()) await keep.last().click();
  await keep.waitFor({ state: 'hidden' });
  await chatOf(editor)
    .getByLabel(/^New Chat( \(|$)/)
    .first()
    .click();
  await editor.page.locator('.part.auxiliarybar .interactive-request').first().waitFor({ state: 'hidden' });
}
