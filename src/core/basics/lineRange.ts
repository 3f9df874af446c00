/** Lines as the user counts them: from 1, with both ends included. */
export interface LineRange {
  readonly first: number;
  readonly last: number;
  /**
   * Set if this is no line, but the gap where lines were removed. The gap lies just above line `first`. At the end of
   * a file there is no line to lie above, so there it lies below.
   */
  readonly gap?: 'above' | 'below';
}
