import { type FileHandle, open } from "node:fs/promises";
import { ignoreMissing } from "@pugi/toolkit/errors";
import { reading } from "@pugi/toolkit/storage/files";
import pLimit from "p-limit";
import { Ledger } from "./ledger.ts";
import { entryOf } from "./records.ts";

/** The last whole line that was read: its bytes, where they start, and its number. */
const START = { line: Buffer.alloc(0), offset: 0, number: 0 };

/** Keeps a ledger in step with a log, by reading on from where it stopped. */
export class LogReader {
  readonly #path: string;
  readonly #inTurn = pLimit(1);
  #ledger = new Ledger();
  #position = START;
  /** Changes when the log is replaced. An inode's number alone is soon used again. */
  #identity = "";

  constructor(path: string) {
    this.#path = path;
  }

  read(): Promise<Ledger> {
    return reading(this.#path, () => this.#inTurn(() => this.#readOn()));
  }

  async #readOn(): Promise<Ledger> {
    const file = await open(this.#path).catch(ignoreMissing);
    if (!file) return new Ledger();
    const tail = await this.#tailOf(file).finally(() => file.close());

    const { line: known, offset } = this.#position;
    const decoder = new TextDecoder();
    let start = known.length;
    // A last line with no line break may still be on its way to the disk.
    for (let end = tail.indexOf("\n", start); end >= 0; end = tail.indexOf("\n", start)) {
      const line = Buffer.from(tail.subarray(start, end + 1));
      const number = this.#position.number + 1;
      this.#take(decoder.decode(line), number);
      this.#position = { line, offset: offset + start, number };
      start = end + 1;
    }
    return this.#ledger;
  }

  /** The bytes from the last known line on. A log that was pruned or edited is begun afresh. */
  async #tailOf(file: FileHandle): Promise<Buffer> {
    const { ino, birthtimeMs, size } = await file.stat();
    const identity = `${ino} ${birthtimeMs}`;
    if (identity === this.#identity) {
      const { line: known, offset } = this.#position;
      const room = Buffer.alloc(Math.max(0, size - offset));
      const { bytesRead } = await file.read(room, { position: offset });
      if (known.equals(room.subarray(0, known.length))) return room.subarray(0, bytesRead);
    }
    const whole = await file.readFile();
    this.#identity = identity;
    this.#ledger = new Ledger();
    this.#position = START;
    return whole;
  }

  #take(line: string, number: number): void {
    if (line.trim() === "") return;
    const entry = entryOf(line, `Line ${number} of ${this.#path}`);
    if (entry) this.#ledger.apply(entry);
    else this.#ledger.damagedLines.push(number);
  }
}
