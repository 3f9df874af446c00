const manifest = {
  name: 'other',
  publisher: 'test',
  version: '1.0.0',
  engines: { vscode: '^1.93.0' },
  main: 'main.js',
  activationEvents: ['onStartupFinished'],
  contributes: {
    commands: [
      { command: 'other.editInEditor', title: 'Flip a line in the editor' },
      { command: 'other.applyEdit', title: 'Flip a word by a workspace edit' },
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

  // An agent that edits and saves through the editor: seven flips a run.
  const agent = (flip) => async () => {
    const editor = window.activeTextEditor;
    for (let i = 0; i < 7; i++) {
      await flip(editor, changed(editor.document, 4, 'walrus', 'narwhal'));
      // With no call to the window in between, a busy machine now and then makes a save look like Replace in Files.
      await commands.executeCommand('noop');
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

  // As git's Revert Change does in some versions of the editor.
  commands.registerCommand('other.once', async () => {
    const { document } = window.activeTextEditor;
    await workspace.applyEdit(asWorkspaceEdit(document, changed(document, 4, 'walrus', 'narwhal')));
    await document.save();
  });

  // Language tools that never agree with their own last answer, and that edit far from the cursor.
  languages.registerDocumentFormattingEditProvider(
    { pattern: '**/formatted-*' },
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

/** An extension that runs beside ThrashWatch. tsx wraps each named function in `__name`. */
export const OTHER_EXTENSION = {
  'package.json': JSON.stringify(manifest),
  'main.js': `const __name = (named) => named; exports.activate = () => (${activate})(require('vscode'));`,
};
