import type { Copies } from '../core/files/copies';
import type { FileRef } from '../core/files/fileRef';
import type { View } from '../core/views';
import { listed } from './words';

/** All that a file's name depends on. */
export type Workspace = Pick<View, 'hasSeveralTrees'>;

const MAX_TREE_NAME_LENGTH = 30;

export const fileName = ({ relative }: FileRef): string => relative.slice(relative.lastIndexOf('/') + 1);

/** " (fix-dates)" where there is more than one working tree, and otherwise nothing. */
export const treeSuffix = ({ tree }: FileRef, workspace: Workspace): string =>
  tree.isOneOfSeveral || workspace.hasSeveralTrees ? ` (${shortened(tree.name, MAX_TREE_NAME_LENGTH)})` : '';

/** The path that goes with `treeSuffix`. */
export const pathOf = (file: FileRef, workspace: Workspace): string =>
  treeSuffix(file, workspace) ? file.inTree : file.relative;

export const fullName = (file: FileRef, workspace: Workspace): string =>
  pathOf(file, workspace) + treeSuffix(file, workspace);

export const copyNames = ({ files, count }: Copies, nameOf: (file: FileRef) => string): string =>
  listed([...files.map(nameOf), ...(count > files.length ? [`${count - files.length} more`] : [])]);

/** Cuts out the middle. More is kept of the end, where a path has its name. */
export function shortened(text: string, maxLength: number): string {
  if (text.length <= maxLength) return text;
  const head = Math.floor((maxLength - 1) / 3);
  const cut = `${text.slice(0, head)}…${text.slice(text.length - (maxLength - 1 - head))}`;
  // The cut may have split an emoji into two halves that mean nothing alone.
  return cut.replace(/\p{Cs}/gu, '');
}
