/** Several screens' worth. */
const MAX_ENTRIES = 500;

/** A map that forgets its oldest entry when it is full. */
export class Recent<Key, Value> extends Map<Key, Value> {
  override set(key: Key, value: Value): this {
    super.set(key, value);
    if (this.size <= MAX_ENTRIES) return this;
    const [oldest] = this.keys();
    if (oldest !== undefined) this.delete(oldest);
    return this;
  }
}
