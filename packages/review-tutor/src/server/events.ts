import type { ServerResponse } from "node:http";
import { LIMITS } from "../config/limits.ts";
import type { ServerEvent } from "../teach/jobs.ts";
import { HttpError } from "./access.ts";

/** The open pages. Each holds one response, with an event on each line. */
export class EventStream {
  /** Called when a page opens or closes. */
  onChange = (): void => {};
  readonly #pages = new Set<ServerResponse>();

  get hasPages(): boolean {
    return this.#pages.size > 0;
  }

  connect(response: ServerResponse, greeting: ServerEvent): void {
    if (this.#pages.size >= LIMITS.tabs) {
      throw new HttpError(
        429,
        `The tutor can keep only ${LIMITS.tabs} tabs up to date. Close one.`,
      );
    }
    response.writeHead(200, { "content-type": "application/x-ndjson" });
    response.write(lineOf(greeting));
    this.#pages.add(response);
    this.onChange();
    response.once("close", () => {
      this.#pages.delete(response);
      this.onChange();
    });
  }

  send(event: ServerEvent): void {
    const line = lineOf(event);
    for (const page of this.#pages) page.write(line);
  }
}

function lineOf(event: ServerEvent): string {
  return `${JSON.stringify(event)}\n`;
}
