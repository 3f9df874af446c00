/** A map that drops its least recently set entry to stay within `limit`. */
export class BoundedMap<K, V> extends Map<K, V> {
  constructor(
    private readonly limit: number,
    private readonly onDrop?: (value: V) => void,
  ) {
    super();
  }

  override set(key: K, value: V): this {
    this.delete(key);
    super.set(key, value);
    if (this.size > this.limit) {
      const [oldestKey, oldest] = this.entries().next().value as [K, V];
      this.delete(oldestKey);
      this.onDrop?.(oldest);
    }
    return this;
  }
}
