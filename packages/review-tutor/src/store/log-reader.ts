import { type FileHandle, open } from "node:fs/promises";
import { ignoreMissing } from "@pugi/toolkit/errors";
import { reading } from "@pugi/toolkit/storage/files";
import pLimit from "p-limit";
import { LogState } from "./log-state.ts";
import { parseLog } from "./records.ts";

/** The last whole line that was read: its bytes, where they start, and its number. */
const START = { line: Buffer.alloc(0), offset: 0, number: 0 };

/** Keeps a `LogState` in step with a log, by reading on from where it stopped. */
export class LogReader {
  readonly #path: string;
  readonly #queue = pLimit(1);
  #state = new LogState();
  #position = START;
  /** Changes when the log is replaced. An inode's number alone is soon used again. */
  #identity = "";

  constructor(path: string) {
    this.#path = path;
  }

  read(): Promise<LogState> {
    return reading(this.#path, () => this.#queue(() => this.#readNewLines()));
  }

  async #readNewLines(): Promise<LogState> {
    const file = await open(this.#path).catch(ignoreMissing);
    if (!file) return new LogState();
    const tail = await this.#tailOf(file).finally(() => file.close());

    const { line: known, offset, number } = this.#position;
    // A last line with no line break may still be on its way to the disk.
    const end = tail.lastIndexOf("\n") + 1;
    if (end <= known.length) return this.#state;

    const text = new TextDecoder().decode(tail.subarray(known.length, end));
    const { records, faults } = parseLog(this.#path, text, number + 1);
    for (const entry of records) this.#state.apply(entry);
    for (const { line } of faults) this.#state.damagedLines.push(line);

    const start = tail.subarray(0, end - 1).lastIndexOf("\n") + 1;
    this.#position = {
      line: Buffer.from(tail.subarray(start, end)),
      offset: offset + start,
      number: number + text.split("\n").length - 1,
    };
    return this.#state;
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
    this.#state = new LogState();
    this.#position = START;
    return whole;
  }
}
