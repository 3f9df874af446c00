/** Runs jobs a few at a time, in order, and never two with one key at once. */
export class WorkQueue<Job> {
  private readonly waiting = new Map<string, Job>();
  private readonly running = new Map<string, Job>();

  constructor(
    private readonly limits: { waiting: number; running: number },
    /** Must not reject. */
    private readonly run: (job: Job) => Promise<void>,
  ) {}

  get size(): number {
    return this.running.size + this.waiting.size;
  }

  get jobs(): Job[] {
    return [...this.running.values(), ...this.waiting.values()];
  }

  waitingFor(key: string): Job | undefined {
    return this.waiting.get(key);
  }

  /** Replaces the job that waits under this key, if any. Says `false` if there is no room. */
  add(key: string, job: Job): boolean {
    if (this.waiting.size >= this.limits.waiting && !this.waiting.has(key)) return false;
    this.waiting.set(key, job);
    this.startNext();
    return true;
  }

  clear(): void {
    this.waiting.clear();
  }

  private startNext(): void {
    for (const [key, job] of this.waiting) {
      if (this.running.size >= this.limits.running) return;
      if (this.running.has(key)) continue;
      this.waiting.delete(key);
      this.running.set(key, job);
      void this.run(job).finally(() => {
        this.running.delete(key);
        this.startNext();
      });
    }
  }
}
