import { createReadStream } from "node:fs";
import { buffer } from "node:stream/consumers";
import { ignoreMissing } from "@pugi/host/errors";
import { appendRecord, DamagedRecordError, parseRecord } from "@pugi/host/storage/records";
import { Ledger } from "./ledger.ts";
import { LOG_FORMAT, type NewEntry } from "./records.ts";

/** A project's log. It is only appended to, so any number of servers can share it. */
export class Log {
  readonly path: string;
  /** The numbers of the lines that could not be read. They stay in the file. */
  readonly damagedLines: number[] = [];
  readonly #ledger = new Ledger();
  #bytesRead = 0;
  #linesRead = 0;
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
    const stream = createReadStream(this.path, { start: this.#bytesRead });
    const tail = (await buffer(stream).catch(ignoreMissing)) ?? Buffer.alloc(0);
    const decoder = new TextDecoder();
    let start = 0;
    // A last line with no line break may still be on its way to the disk.
    for (let end = tail.indexOf("\n"); end >= 0; end = tail.indexOf("\n", start)) {
      this.#take(decoder.decode(tail.subarray(start, end)), this.#linesRead + 1);
      this.#linesRead++;
      this.#bytesRead += end + 1 - start;
      start = end + 1;
    }
  }

  #take(line: string, number: number): void {
    if (line.trim() === "") return;
    try {
      const entry = parseRecord(`Line ${number} of ${this.path}`, LOG_FORMAT, line);
      if (entry) this.#ledger.apply(entry);
      else this.damagedLines.push(number);
    } catch (error) {
      if (!(error instanceof DamagedRecordError)) throw error;
      this.damagedLines.push(number);
    }
  }
}
