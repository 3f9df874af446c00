import { join } from 'node:path';
import { writeFiles } from '../support/files';
import { until } from '../support/until';
import { startModel } from './model.mjs';

const TOOLS = {
  wire: 'chat',
  read: (filePath) => ['read_file', { filePath, startLine: 1, endLine: 60 }],
  edit: (filePath, oldString, newString) => ['replace_string_in_file', { filePath, oldString, newString }],
  subagent: (prompt) => ['runSubagent', { description: 'A part', prompt }],
};

/** Gives a profile a model of its own, with which Copilot needs no account. */
export async function addModel(profile) {
  const model = await startModel(TOOLS, profile.workspace);
  const limits = { toolCalling: true, vision: false, maxInputTokens: 200_000, maxOutputTokens: 8000 };
  const models = [{ id: 'scripted', name: 'Scripted', url: `${model.url}/v1/chat/completions`, ...limits }];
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

/** Has Copilot take the steps in the open chat, and returns the model's record of them. */
export async function runCopilot(editor, model, steps) {
  const { page } = editor;
  const run = model.play(steps);
  // A warning covers the chat's box.
  await editor.command('Notifications: Clear All Notifications');
  await page.locator('.part.auxiliarybar .interactive-input-editor').click();
  await page.keyboard.insertText('Fix the failing test.');
  await page.keyboard.press('Enter');
  for (let progress = -1; !run.isDone; progress = run.served + run.subagent.served)
    await until(() => run.isDone || run.served + run.subagent.served > progress, Boolean, 'Copilot to take a step');
  await page.locator('.part.auxiliarybar .chat-response-loading').waitFor({ state: 'hidden' });
  return run;
}

/** Keeps the edits so far, so that no dialog asks about them. */
export async function newChat(editor) {
  const keep = editor.page.locator('.part.auxiliarybar').getByRole('button', { name: /^Keep/ });
  if (await keep.count()) await keep.last().click();
  await keep.waitFor({ state: 'hidden' });
  await editor.page
    .locator('.part.auxiliarybar')
    .getByLabel(/^New Chat( \(|$)/)
    .first()
    .click();
  await editor.page.locator('.part.auxiliarybar .interactive-request').first().waitFor({ state: 'hidden' });
}
