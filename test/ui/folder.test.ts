import { writeFiles } from '../support/files';
import { commandTests } from './commands';
import { useEditor } from './editor';
import { timelineTests } from './timeline';
import { TYPED_FILES, typingTests } from './typing';
import { undoTests } from './undo';
import { warningTests } from './warnings';

// An editor takes a while to start, so these share one.
describe('in a folder', () => {
  const editor = useEditor({
    prepare: ({ workspace }) => writeFiles(workspace, { 'src/index.ts': '', 'docs/index.md': '', ...TYPED_FILES }),
  });
  describe('warnings', () => warningTests(editor));
  describe('commands', () => commandTests(editor));
  describe('Undo', () => undoTests(editor));
  describe('the timeline', () => timelineTests(editor));
  describe('typing', () => typingTests(editor));
});
