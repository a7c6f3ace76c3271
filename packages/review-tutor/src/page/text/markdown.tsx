import { computed } from "@preact/signals";
import { printableLine } from "@pugi/toolkit/text/printable";
import type { JSX } from "preact";
import type { CodeLocation } from "../../change/input.ts";
import { describeLocation } from "../../change/location.ts";
import { runAndReport } from "../state/errors.ts";
import { reveal } from "../state/selection.ts";
import { files } from "../state/session.ts";
import { anchorOf, namesOf } from "./citations.ts";
import { lexer, markdown } from "./libraries.ts";
import { renderMarkdown } from "./render-markdown.ts";

const names = computed(() => namesOf(files.value.map(({ path }) => path)));

export function Markdown({ text }: { text: string }): JSX.Element {
  const parser = markdown.loaded.value;
  if (!parser) return <div class="prose">{text}</div>;
  const html = renderMarkdown(text, { parser, names: names.value, lexer: lexer.loaded.value });
  return <div class="prose" onClick={followCitation} dangerouslySetInnerHTML={{ __html: html }} />;
}

export function LocationLink({ place }: { place: CodeLocation }): JSX.Element {
  const { path, lines } = place;
  const label = describeLocation({ path: path.slice(path.lastIndexOf("/") + 1), lines });
  return (
    <a
      class="citation place"
      href={`#${anchorOf(place)}`}
      title={printableLine(describeLocation(place))}
      data-place={JSON.stringify({ path, lines })}
      onClick={followCitation}
    >
      {printableLine(label)}
    </a>
  );
}

function followCitation(event: MouseEvent): void {
  const place = (event.target as Element).closest<HTMLElement>("[data-place]")?.dataset.place;
  if (place === undefined) return;
  event.preventDefault();
  runAndReport(reveal(JSON.parse(place) as CodeLocation));
}
