import type { Write } from '../evidence/write';
import { goesBack } from '../signals/oscillation';

// Mutation testing breaks one line, runs the tests, restores the file, and goes on to the next line. The file's
// versions are then A → B → A → C → A → D → A. It keeps going back to A, but from another place each time.

/** A file is being checked once it has gone back to one version from this many different places. */
const PLACES_OF_A_CHECK = 3;

/** Whether the latest of these writes breaks or restores a version that is being checked. */
export function isPartOfCheck(writes: readonly Write[]): boolean {
  const [latest, oneBack, twoBack, threeBack] = writes.map(({ version }) => version).reverse();
  const isUnchanged = latest === oneBack;
  const isFlip = latest === twoBack && oneBack === threeBack;
  if (isUnchanged || isFlip) return false;

  const isChecked = (home: number | undefined): boolean => {
    const returns = writes.filter((write) => write.version === home && goesBack(write));
    return new Set(returns.map(({ edit }) => edit?.place)).size >= PLACES_OF_A_CHECK;
  };
  return isChecked(latest) || isChecked(oneBack);
}
