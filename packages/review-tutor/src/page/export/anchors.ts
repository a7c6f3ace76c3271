// An export has no script, so each citation in it must lead to an element of the file itself.

import type { CodeLocation } from "../../change/input.ts";
import { describeLocation, linesWithin, sideIn } from "../../change/location.ts";
import { shownFile, shownLines } from "../state/reading.ts";
import { type CitedCode, fetchCitedCode } from "../state/reveal.ts";
import { inputId } from "../state/session.ts";

const EXCERPT_MARGIN = 3;

export function anchorOf(path: string, order?: number): string {
  return `${order ?? "file"}-${encodeURIComponent(path).replaceAll("%", "~")}`;
}

export class Anchors {
  /** The cited code that the exported diff does not have, by its anchor. */
  readonly excerpts = new Map<string, CitedCode>();
  readonly #omissions: Map<string, string>;
  readonly #missing = new Map<string, { source: string; place: CodeLocation }>();

  constructor(omissions: Map<string, string>) {
    this.#omissions = omissions;
  }

  /** A location that has none yet is remembered for `fetchMissing`. */
  readonly find = (source: string, place: CodeLocation): string | undefined => {
    const inDiff = source === inputId.value ? this.#inDiff(place) : undefined;
    if (inDiff) return inDiff;
    const anchor = anchorOf(`${source}/${describeLocation(place)}`);
    this.#missing.set(anchor, { source, place });
    return this.excerpts.has(anchor) ? anchor : undefined;
  };

  /** A citation of code that does not exist stays without an anchor, and is exported as text. */
  async fetchMissing(): Promise<void> {
    for (const [anchor, { source, place }] of this.#missing) {
      const cited = await fetchCitedCode(source, place, EXCERPT_MARGIN).catch(() => undefined);
      if (cited && cited.lines.length > 0) this.excerpts.set(anchor, cited);
    }
  }

  #inDiff({ path, lines }: CodeLocation): string | undefined {
    const file = shownFile(path);
    if (!file || !lines) return file && anchorOf(path);
    if (this.#omissions.has(path)) return undefined;
    const [first] = linesWithin(shownLines(path), { ...lines, side: sideIn(file, lines.side) });
    return first && anchorOf(path, first.order);
  }
}
