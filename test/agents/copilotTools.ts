// Copilot's tools that write, as steps for the scripted model.
import { source } from '../support/core';

export const TEXT = source({}, 50);

export const NOTEBOOK = JSON.stringify(
  {
    cells: [{ cell_type: 'code', source: TEXT.split(/^/m), metadata: {}, outputs: [], execution_count: null }],
    metadata: { language_info: { name: 'javascript' } },
    nbformat: 4,
    nbformat_minor: 2,
  },
  null,
  1,
);

const explanation = 'The next try.';

const patch = (body) => ({ explanation, input: `*** Begin Patch\n${body}\n*** End Patch` });

/** Each tool's arguments for an edit that turns the line `from` into `to`, and so leaves `text`. */
const ARGUMENTS = {
  apply_patch: ({ filePath, from, to }) => patch(`*** Update File: ${filePath}\n@@\n-${from}\n+${to}`),
  replace_string_in_file: ({ filePath, from, to }) => ({ filePath, oldString: from, newString: to }),
  multi_replace_string_in_file: (edit) => ({ explanation, replacements: [ARGUMENTS.replace_string_in_file(edit)] }),
  edit_notebook_file: ({ filePath, text, cellId }) => ({ filePath, cellId, editType: 'edit', newCode: text }),
  create_file: ({ filePath, text }) => ({ filePath, content: text }),
  insert_edit_into_file: ({ filePath, text }) => ({ explanation, filePath, code: text }),
};

/** `create_file` refuses a file that has text. `insert_edit_into_file` hands one to a model of GitHub's. */
export const NEW_FILES_ONLY = ['create_file', 'insert_edit_into_file'];

/** The steps that make `edits` with a tool. The first reads the file, which holds `text`. */
export function stepsWith(tool, filePath, edits, { model, text = TEXT }) {
  const read =
    tool === 'edit_notebook_file' ? { call: ['copilot_getNotebookSummary', { filePath }] } : { read: filePath };
  const steps = edits.map(({ from, to }) => {
    const edit = { filePath, from, to, text: (text = text.replace(from, to)) };
    return {
      // A cell's id is known only once the notebook has been read.
      get call() {
        return [tool, ARGUMENTS[tool]({ ...edit, cellId: latestCellId(model) })];
      },
    };
  });
  const remove = { call: ['apply_patch', patch(`*** Delete File: ${filePath}`)] };
  return [read, ...(NEW_FILES_ONLY.includes(tool) ? steps.flatMap((step) => [remove, step]).slice(1) : steps)];
}

function latestCellId({ latest }) {
  const results = latest.requests.at(-1).body.messages.filter(({ role }) => role === 'tool');
  return JSON.stringify(results)
    .match(/#VSC-\w{8}/g)
    ?.at(-1);
}
