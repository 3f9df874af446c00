/** Lines as the user counts them: from 1, with both ends included. */
export interface LineRange {
  readonly first: number;
  readonly last: number;
  /**
   * Set if the range stands for the gap where lines were removed. The gap lies just above line `first`. If the file's
   * last lines were removed, it lies below that line instead.
   */
  readonly gap?: 'above' | 'below';
}
