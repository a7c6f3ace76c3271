// Generated copy of packages/helpers/src/snapshot/bytes.ts. Edit that file and run `pnpm sync`.
import { MEBIBYTE } from "./limits.ts";

const FIRST_SIZE = 1024;
/** Room that is never written to takes no memory, and each move leaves garbage behind. */
const GROWTH = 16;
const MAX_STEP = 16 * MEBIBYTE;

/** Bytes that are appended to, without an object being kept for each piece. */
export class GrowingBytes {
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
      const needed = this.#length + more;
      const larger = Buffer.allocUnsafe(Math.min(needed * GROWTH, needed + MAX_STEP));
      this.bytes.copy(larger);
      this.#buffer = larger;
    }
    return this.#buffer;
  }
}
