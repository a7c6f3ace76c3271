import { createReadStream } from "node:fs";
import { buffer } from "node:stream/consumers";
import { ignoreMissing } from "@pugi/host/errors";
import { appendRecord, DamagedRecordError, parseRecord } from "@pugi/host/storage/records";
import { Ledger } from "./ledger.ts";
import { LOG_FORMAT, type NewEntry } from "./records.ts";

/** The last whole line that was read: its bytes, where they start, and its number. */
const START = { line: Buffer.alloc(0), offset: 0, number: 0 };

/** A project's log. It is only appended to, so any number of servers can share it. */
export class Log {
  readonly path: string;
  #ledger = new Ledger();
  #position = START;
  #reading: Promise<void> = Promise.resolve();

  constructor(path: string) {
    this.path = path;
  }

  async append(entry: NewEntry): Promise<void> {
    await appendRecord(this.path, LOG_FORMAT, { ...entry, time: Date.now() });
  }

  /** The ledger, with all that this or another process has appended. */
  async read(): Promise<Ledger> {
    const readOn = (): Promise<void> => this.#readOn();
    this.#reading = this.#reading.then(readOn, readOn);
    await this.#reading;
    return this.#ledger;
  }

  async #readOn(): Promise<void> {
    const { line: known, offset } = this.#position;
    const stream = createReadStream(this.path, { start: offset });
    const tail = (await buffer(stream).catch(ignoreMissing)) ?? Buffer.alloc(0);
    const wasEdited = !known.equals(tail.subarray(0, known.length));
    if (wasEdited) {
      this.#ledger = new Ledger();
      this.#position = START;
      return this.#readOn();
    }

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
  }

  #take(line: string, number: number): void {
    if (line.trim() === "") return;
    try {
      const entry = parseRecord(`Line ${number} of ${this.path}`, LOG_FORMAT, line);
      if (entry) this.#ledger.apply(entry);
      else this.#ledger.damagedLines.push(number);
    } catch (error) {
      if (!(error instanceof DamagedRecordError)) throw error;
      this.#ledger.damagedLines.push(number);
    }
  }
}
