// Generated copy of packages/helpers/src/snapshot/base/growing-buffer.ts. Edit that file and run `pnpm sync`.
const FIRST_SIZE = 1024;

/** Bytes that are appended to, without an object being kept for each piece. */
export class GrowingBuffer {
  #buffer = Buffer.allocUnsafe(FIRST_SIZE);
  #length = 0;

  get length(): number {
    return this.#length;
  }

  /** Good until more is appended. */
  get bytes(): Buffer {
    return this.#buffer.subarray(0, this.#length);
  }

  append(bytes: Buffer): void {
    this.#length += bytes.copy(this.#withRoomFor(bytes.length), this.#length);
  }

  write(text: string, encoding: "latin1" | "hex"): void {
    this.#length += this.#withRoomFor(text.length).write(text, this.#length, encoding);
  }

  #withRoomFor(more: number): Buffer {
    if (this.#length + more > this.#buffer.length) {
      const larger = Buffer.allocUnsafe((this.#length + more) * 2);
      this.bytes.copy(larger);
      this.#buffer = larger;
    }
    return this.#buffer;
  }
}
