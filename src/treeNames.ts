/** A workspace folder or a worktree. */
interface Named {
  readonly name: string;
  readonly root: string;
}

/** The parts of a tree's name. If another has that name too, they are as much of its path as tells the two apart. */
export function distinctName(tree: Named, all: readonly Named[]): string[] {
  const partsOf = ({ root }: Named): string[] => root.split(/[\\/]/).filter(Boolean);
  const twins = all.filter(({ name, root }) => name === tree.name && root !== tree.root).map(partsOf);
  if (twins.length === 0) return [tree.name];
  const parts = partsOf(tree);
  const isShared = (length: number): boolean =>
    twins.some((twin) => twin.slice(-length).join('/') === parts.slice(-length).join('/'));
  let length = 1;
  while (length < parts.length && isShared(length)) length++;
  return parts.slice(-length);
}
