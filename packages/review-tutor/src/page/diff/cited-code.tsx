import { printableLine } from "@pugi/toolkit/text/printable";
import { X } from "lucide-preact";
import type { JSX } from "preact";
import { useLayoutEffect, useMemo, useRef } from "preact/hooks";
import { linesWithin } from "../../change/location.ts";
import { type CitedCode, citedCode } from "../state/reveal.ts";
import { IconButton } from "../widgets/icon-button.tsx";
import { LineView } from "./line.tsx";

export function CitedCodePanel({ cited }: { cited: CitedCode }): JSX.Element {
  const body = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => {
    const first = body.current?.querySelector(".selected");
    (first ?? body.current?.lastElementChild)?.scrollIntoView({
      block: first || !cited.place.lines ? "start" : "end",
    });
  }, [cited]);
  return (
    <section class="column cited-code file-code" aria-label="Cited code">
      <header class="inline file-header">
        <CitedCodeTitle cited={cited} />
        <IconButton icon={X} label="Close" onClick={() => (citedCode.value = undefined)} />
      </header>
      <div class="scroller" tabIndex={0} ref={body}>
        <CitedLines cited={cited} />
      </div>
    </section>
  );
}

export function CitedCodeTitle({ cited }: { cited: CitedCode }): JSX.Element {
  const { place, lastLine, isFromCheckout } = cited;
  const isPastEnd = (place.lines?.start ?? 0) > lastLine;
  const origin = isFromCheckout ? "From your checkout" : "Not in the diff";
  return (
    <>
      <h2 class="file-name">{printableLine(place.path)}</h2>
      <span class="caption">{isPastEnd ? `It ends at line ${lastLine}` : origin}</span>
    </>
  );
}

export function CitedLines({ cited: { lines, side, place } }: { cited: CitedCode }): JSX.Element {
  const passage = useMemo(
    () =>
      lines.map(({ text, [side]: number = 0 }) => ({
        text,
        new: number,
        sign: " " as const,
        order: number,
      })),
    [lines, side],
  );
  const wanted = new Set(place.lines && linesWithin(passage, { ...place.lines, side: "new" }));
  return (
    <div class="file-body">
      {passage.map((line) => (
        <LineView
          key={line.order}
          cell={{ line, passage, path: place.path }}
          isSelected={wanted.has(line)}
          isWhole
        />
      ))}
    </div>
  );
}
