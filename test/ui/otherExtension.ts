import { join } from 'node:path';
import { bundleForHost } from '../editor/build';
import { writeFiles } from '../support/files';

const manifest = {
  name: 'other',
  publisher: 'test',
  version: '1.0.0',
  engines: { vscode: '^1.93.0' },
  main: 'main.js',
  activationEvents: ['onStartupFinished'],
  contributes: {
    customEditors: ['text', 'binary'].map((kind) => ({
      viewType: `other.${kind}`,
      displayName: kind,
      selector: [{ filenamePattern: `*.${kind}form` }],
    })),
    commands: [
      { command: 'other.editInEditor', title: 'Flip a line in the editor' },
      { command: 'other.applyEdit', title: 'Flip a word by a workspace edit' },
      { command: 'other.change', title: 'Swap the animal' },
      { command: 'other.once', title: 'Change a line and save' },
    ],
  },
};

function activate(vscode) {
  const { commands, languages, window, workspace } = vscode;
  const other = (text, a, b) => (text.includes(a) ? text.replace(a, b) : text.replace(b, a));
  const changed = (document, line, a, b) =>
    vscode.TextEdit.replace(document.lineAt(line).range, other(document.lineAt(line).text, a, b));
  const asWorkspaceEdit = ({ uri }, edit) => {
    const whole = new vscode.WorkspaceEdit();
    whole.set(uri, [edit]);
    return whole;
  };

  // An agent that edits and saves through the editor: ten flips a run.
  const agent = (flip) => async () => {
    const editor = window.activeTextEditor;
    for (let i = 0; i < 10; i++) {
      await flip(editor, changed(editor.document, 4, 'walrus', 'narwhal'));
      await editor.document.save();
      await new Promise((resolve) => setTimeout(resolve, 300));
    }
    window.showInformationMessage('The agent is done');
  };
  commands.registerCommand(
    'other.editInEditor',
    agent((editor, { range, newText }) => editor.edit((edit) => edit.replace(range, newText))),
  );
  commands.registerCommand(
    'other.applyEdit',
    agent(({ document }, edit) => workspace.applyEdit(asWorkspaceEdit(document, edit))),
  );

  const changeLine = async () => {
    const { document } = window.activeTextEditor;
    await workspace.applyEdit(asWorkspaceEdit(document, changed(document, 4, 'walrus', 'narwhal')));
    return document;
  };
  commands.registerCommand('other.change', async () => void (await changeLine()));
  // As git's Revert Change does in some versions of the editor.
  commands.registerCommand('other.once', async () => (await changeLine()).save());

  // Two custom editors with one button. The first edits a text document, and the second writes the file itself.
  const showButton = ({ webview }, onClick) => {
    webview.options = { enableScripts: true };
    webview.html = '<script>const api = acquireVsCodeApi()</script><button onclick="api.postMessage(1)">Flip</button>';
    webview.onDidReceiveMessage(onClick);
  };
  window.registerCustomEditorProvider('other.text', {
    resolveCustomTextEditor: (document, panel) =>
      showButton(panel, () =>
        workspace.applyEdit(asWorkspaceEdit(document, changed(document, 4, 'walrus', 'narwhal'))),
      ),
  });
  const edited = new vscode.EventEmitter();
  window.registerCustomEditorProvider('other.binary', {
    onDidChangeCustomDocument: edited.event,
    openCustomDocument: async (uri) => ({ uri, text: String(await workspace.fs.readFile(uri)), dispose() {} }),
    resolveCustomEditor: (document, panel) =>
      showButton(panel, () =>
        edited.fire({ document: Object.assign(document, { text: other(document.text, 'walrus', 'narwhal') }) }),
      ),
    saveCustomDocument: ({ uri, text }) => workspace.fs.writeFile(uri, Buffer.from(text)),
    backupCustomDocument: async () => ({ id: '', delete() {} }),
  });

  // Language tools that never agree with their own last answer, and that edit far from the cursor.
  languages.registerDocumentFormattingEditProvider(
    { pattern: '**/*formatted*' },
    { provideDocumentFormattingEdits: (document) => [changed(document, 4, "'walrus'", '"walrus"')] },
  );
  languages.registerCodeActionsProvider(
    { pattern: '**/fixed-*' },
    {
      provideCodeActions: (document) => [
        Object.assign(new vscode.CodeAction('Use the other animal', vscode.CodeActionKind.QuickFix), {
          edit: asWorkspaceEdit(document, changed(document, 4, 'walrus', 'narwhal')),
        }),
      ],
    },
  );
  languages.registerRenameProvider(
    { pattern: '**/renamed-*' },
    {
      provideRenameEdits: (document, position, name) =>
        asWorkspaceEdit(document, vscode.TextEdit.replace(document.getWordRangeAtPosition(position), name)),
    },
  );
}

/** Writes an extension that is to run beside ThrashWatch, and returns its folder. tsx wraps named functions in `__name`. */
export function writeOtherExtension({ home }) {
  const folder = join(home, 'other');
  const start = `(${activate})(require('vscode')); require('./recorder').record();`;
  writeFiles(folder, {
    'package.json': JSON.stringify(manifest),
    'main.js': `const __name = (named) => named; exports.activate = () => { ${start} };`,
  });
  bundleForHost(join(__dirname, '..', 'editor', 'recorder.ts'), join(folder, 'recorder.js'));
  return folder;
}
