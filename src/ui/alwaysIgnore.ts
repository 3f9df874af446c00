import * as vscode from 'vscode';
import type { FileRef } from '../core/basics/fileRef';
import { SECTION, withGlob, withoutGlob } from '../settings';
import { inert } from '../text/escape';
import { ignoreChoices, ignored } from '../text/forUser/ignoreChoices';
import { BUTTONS } from '../text/forUser/warnings';
import { saveSetting } from './saveSetting';

/** How a folder's `exclude` stood before the first of the clicks that can still be undone. */
interface Start {
  readonly value: unknown;
  /** What the globs were added to, which may be a copy of the user's list. */
  readonly list: unknown;
  /** The settings file and its folder, as far as they had to be made. */
  readonly made: readonly vscode.Uri[];
  readonly added: Set<string>;
}

const starts = new WeakMap<vscode.WorkspaceFolder, Start>();

/** Asks what to ignore, and adds it to the `exclude` of the file's workspace folder alone. */
export async function alwaysIgnore(file: FileRef): Promise<void> {
  const folder = vscode.workspace.getWorkspaceFolder(vscode.Uri.file(file.path));
  // A workspace file may gain folders later, so even its only folder gets a list of its own.
  const isInWorkspaceFile = vscode.workspace.workspaceFile !== undefined;
  const place = `${file.label.slice(0, -file.relative.length)}.vscode/settings.json`;
  const choice = await vscode.window.showQuickPick(ignoreChoices(file), {
    title: inert(`Always ignore ${file.label}`),
    placeHolder: inert(`Adds a glob to ${SECTION}.exclude in ${place}`),
  });
  if (!choice || !folder) return;

  const { Workspace, WorkspaceFolder } = vscode.ConfigurationTarget;
  const save = (value: unknown): Promise<boolean> =>
    saveSetting('exclude', value, isInWorkspaceFile ? WorkspaceFolder : Workspace, folder);
  const saved = (): unknown =>
    vscode.workspace.getConfiguration(SECTION, folder).inspect('exclude')?.[
      isInWorkspaceFile ? 'workspaceFolderValue' : 'workspaceValue'
    ];
  const before = saved();
  // A folder's list adds to the workspace's. A workspace's list replaces the user's, so it starts as a copy of that.
  const isCopy = before === undefined && !isInWorkspaceFile;
  const copied: unknown = isCopy ? vscode.workspace.getConfiguration(SECTION).get('exclude') : undefined;
  const after = withGlob(before ?? copied, choice.glob);
  if (after === undefined) {
    const message = `${SECTION}.exclude is not a list of globs, so it was left as it is. Correct it, and try again.`;
    return void vscode.window.showErrorMessage(message);
  }
  const earlier = starts.get(folder);
  const start =
    earlier && [...earlier.added].some((glob) => !isSame(withoutGlob(before, glob), before))
      ? earlier
      : { value: before, list: before ?? copied, made: await missing(folder), added: new Set<string>() };
  if (!(await save(after))) return;
  starts.set(folder, start);
  if (!isSame(before, after)) start.added.add(choice.glob);
  const message = ignored(choice.glob, place, isCopy && Object.keys(after).length > 1);
  if (!(await vscode.window.showInformationMessage(message, ...(start.added.has(choice.glob) ? [BUTTONS.undo] : []))))
    return;

  // The click may come much later. It must not take back what was added since, nor bring back what was deleted.
  const rest = withoutGlob(saved(), choice.glob);
  start.added.delete(choice.glob);
  if (isSame(rest, saved()) || (await missing(folder)).length > 0) return;
  const isAsItWas = isSame(rest, withoutGlob(start.list ?? [], choice.glob));
  if ((await save(isAsItWas ? start.value : rest)) && isAsItWas) await removeIfEmpty(start.made);
}

const isSame = (one: unknown, other: unknown): boolean => JSON.stringify(one) === JSON.stringify(other);

async function missing({ uri }: vscode.WorkspaceFolder): Promise<vscode.Uri[]> {
  const all = ['.vscode/settings.json', '.vscode'].map((path) => vscode.Uri.joinPath(uri, path));
  const found = await Promise.allSettled(all.map((each) => vscode.workspace.fs.stat(each)));
  return all.filter((_, i) => found[i]!.status === 'rejected');
}

async function removeIfEmpty([file, folder]: readonly vscode.Uri[]): Promise<void> {
  const { fs } = vscode.workspace;
  if (!file || !/^\s*{\s*}\s*$/.test(new TextDecoder().decode(await fs.readFile(file)))) return;
  await fs.delete(file);
  if (folder && (await fs.readDirectory(folder)).length === 0) await fs.delete(folder, { recursive: true });
}
