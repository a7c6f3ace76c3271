/** Bytes that are appended to, without an object being kept for each piece. */
export class GrowingBuffer {
  #buffer: Buffer = Buffer.alloc(0);
  #length = 0;

  get length(): number {
    return this.#length;
  }

  /** Good until more is appended. */
  get bytes(): Buffer {
    return this.#buffer.subarray(0, this.#length);
  }

  append(bytes: Buffer): void {
    const needed = this.#length + bytes.length;
    if (needed > this.#buffer.length) {
      // Room that is never written to takes no memory, which filling it with zeros would undo.
      const larger = Buffer.allocUnsafe(needed * 2);
      this.bytes.copy(larger);
      this.#buffer = larger;
    }
    this.#length += bytes.copy(this.#buffer, this.#length);
  }
}
