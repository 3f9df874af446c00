/** A row of a list that changes while it is open. */
export interface Placed {
  /** It stays the same for as long as the row is about the same thing. */
  readonly id: string;
  readonly section: string;
  readonly fileKey?: string;
}

/** One section's rows in the order that they were shown in, so that they can be aimed at. Newcomers go last. */
export function inSteadyOrder<Row extends Placed>(rows: readonly Row[], shown: readonly Placed[]): Row[] {
  const places = new Map(shown.map(({ section, id }, i) => [`${section} ${id}`, i]));
  const placeOf = ({ section, id }: Row): number => places.get(`${section} ${id}`) ?? shown.length;
  return rows.toSorted((a, b) => placeOf(a) - placeOf(b));
}

/** The row that `selected` has become. A file's row gives way to that of its loop, and a muted loop's to its file's. */
export const successorOf = <Row extends Placed>(selected: Placed, rows: readonly Row[]): Row | undefined =>
  rows.find(({ id }) => id === selected.id) ?? rows.find(({ fileKey }) => fileKey && fileKey === selected.fileKey);
