const MAX_DELETES = 5000;

/** A folder's delete is reported for the folder only, so deletes are matched to known files, a batch at a time. */
export class Deletes {
  readonly keys = new Set<string>();

  constructor(private readonly recheck: (isGone: (key: string) => boolean) => void) {}

  add(key: string): void {
    if (this.keys.size >= MAX_DELETES) this.flush();
    if (this.keys.size === 0) setImmediate(() => this.flush());
    this.keys.add(key);
  }

  private flush(): void {
    const isGone = (key: string): boolean =>
      this.keys.has(key) || (key.includes('/') && isGone(key.slice(0, key.lastIndexOf('/'))));
    if (this.keys.size > 0) this.recheck(isGone);
    this.keys.clear();
  }
}
