const MAX_KEYS = 5000;

/** Gathers files and folders that something has happened to, so that known files are matched to a batch at a time. */
export class Subtrees {
  private readonly keys = new Set<string>();

  constructor(private readonly onBatch: (isWithin: (key: string) => boolean) => void) {}

  get isIdle(): boolean {
    return this.keys.size === 0;
  }

  add(key: string): void {
    if (this.keys.size >= MAX_KEYS) this.flush();
    if (this.keys.size === 0) setImmediate(() => this.flush());
    this.keys.add(key);
  }

  clear(): void {
    this.keys.clear();
  }

  private flush(): void {
    const isWithin = (key: string): boolean =>
      this.keys.has(key) || (key.includes('/') && isWithin(key.slice(0, key.lastIndexOf('/'))));
    if (this.keys.size > 0) this.onBatch(isWithin);
    this.clear();
  }
}
