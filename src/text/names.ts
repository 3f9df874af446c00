import type { FileOrSeries } from '../core/alarms/alarm';
import type { FileRef, WorkingTree } from '../core/basics/fileRef';
import type { View } from '../core/surfaces/views';
import type { Copies } from '../core/work/copies';
import { distinctName } from '../treeNames';
import { listed } from './words';

/** All that a file's name depends on. */
export type Workspace = Pick<View, 'trees'>;

const MAX_TREE_NAME_LENGTH = 30;

export const fileName = ({ relative }: FileRef): string => relative.slice(relative.lastIndexOf('/') + 1);

export const treeName = (tree: WorkingTree, { trees }: Workspace): string =>
  distinctName(tree, trees)
    .flatMap((part) => part.split('/'))
    .map((part) => shortened(part, MAX_TREE_NAME_LENGTH))
    .join('/');

/** " (fix-dates)" where there is more than one working tree, and otherwise nothing. */
export const treeSuffix = ({ tree }: FileRef, workspace: Workspace): string =>
  tree.isOneOfSeveral || workspace.trees.length > 1 ? ` (${treeName(tree, workspace)})` : '';

/** The path that goes with `treeSuffix`. */
export const pathOf = (file: FileRef, workspace: Workspace): string =>
  treeSuffix(file, workspace) ? file.inTree : file.relative;

/** A series goes by its first file on every surface: "parser.py and 3 copies". */
export const nameOf = ({ file, copies }: FileOrSeries, spell: (file: FileRef) => string = fileName): string =>
  copies ? `${spell(copies.files[0]!)} and ${copies.count - 1} ${copies.count > 2 ? 'copies' : 'copy'}` : spell(file);

export const fullName = (named: FileOrSeries, workspace: Workspace): string =>
  nameOf(named, (file) => pathOf(file, workspace)) + treeSuffix(named.file, workspace);

export const copyNames = ({ files, count }: Copies, spell: (file: FileRef) => string): string =>
  listed([...files.map(spell), ...(count > files.length ? [`${count - files.length} more`] : [])]);

/** Cuts out the middle. More is kept of the end, where a path has its name. */
export function shortened(text: string, maxLength: number): string {
  if (text.length <= maxLength) return text;
  const head = Math.floor((maxLength - 1) / 3);
  const cut = `${text.slice(0, head)}…${text.slice(text.length - (maxLength - 1 - head))}`;
  // The cut may have split an emoji into two halves that mean nothing alone.
  return cut.replace(/\p{Cs}/gu, '');
}
