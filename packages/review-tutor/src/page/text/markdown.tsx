import { computed } from "@preact/signals";
import { printable, printableLine } from "@pugi/toolkit/text/printable";
import { type ComponentChildren, createContext, type JSX } from "preact";
import { useContext, useMemo } from "preact/hooks";
import { type FileNames, fileNamesOf } from "../../change/file-names.ts";
import type { CodeLocation } from "../../change/input.ts";
import { baseName, describeLocation } from "../../change/location.ts";
import type { QuizItem } from "../../view/view-model.ts";
import { addressOf } from "../state/api.ts";
import { runAndReport } from "../state/notice.ts";
import { reveal } from "../state/reveal.ts";
import { files, inputId, viewModel } from "../state/session.ts";
import { lexer, markdown } from "./libraries.ts";
import { renderMarkdown } from "./render-markdown.ts";

/** The input that citations are about, where it is not the one on screen. */
const OtherSource = createContext<{ id: string; names: FileNames } | undefined>(undefined);

/** In an export, gives the id of the element that has a location's code. */
export const ExportAnchors = createContext<AnchorLookup | undefined>(undefined);
type AnchorLookup = (source: string, place: CodeLocation) => string | undefined;

/** As a string, so that a new view model with the same paths changes nothing. */
const mentioned = computed(() => viewModel.value.mentionedPaths.join("\0"));
const ownNames = computed(() =>
  fileNamesOf(files.value, mentioned.value.split("\0").filter(Boolean)),
);

export function Markdown({ text, about }: { text: string; about?: string }): JSX.Element {
  const names = useContext(OtherSource)?.names ?? ownNames.value;
  const [parser, loadedLexer] = [markdown.loaded.value, lexer.loaded.value];
  const content = useMemo(
    () =>
      parser ? renderMarkdown(text, { parser, names, about, lexer: loadedLexer, cite }) : text,
    [text, about, parser, names, loadedLexer],
  );
  return <div class="prose">{content}</div>;
}

/** Text as it was written, but for `code` in backticks. In a choice or a title, `> 1` is no quote. */
export function Literal({ text }: { text: string }): JSX.Element {
  const parts = printable(text).split(/```\w*\n([^]*?)\n?```|`([^`]+)`/);
  return (
    <span class="prose literal">
      {parts.map((part, index) => (index % 3 === 0 ? part : part && <code>{part}</code>))}
    </span>
  );
}

/** Makes the citations of a returning question lead to the source that it was asked about. */
export function AboutQuestion(props: {
  question: QuizItem;
  children: ComponentChildren;
}): JSX.Element {
  const { inputId: id, changedPaths } = props.question;
  const changed = changedPaths?.map((path) => ({ path }));
  const source = changed && { id, names: fileNamesOf(changed, viewModel.value.mentionedPaths) };
  return <OtherSource.Provider value={source}>{props.children}</OtherSource.Provider>;
}

export function LocationLink({ place }: { place: CodeLocation }): JSX.Element {
  const label = describeLocation({ ...place, path: baseName(place.path) });
  return (
    <Citation place={place} class="citation place">
      {printableLine(label)}
    </Citation>
  );
}

function cite(place: CodeLocation, label: ComponentChildren): JSX.Element {
  return (
    <Citation place={place} class="citation">
      {label}
    </Citation>
  );
}

function Citation(props: {
  place: CodeLocation;
  class: string;
  children: ComponentChildren;
}): JSX.Element {
  const { place, ...shown } = props;
  const source = useContext(OtherSource)?.id ?? inputId.value;
  const anchorOf = useContext(ExportAnchors);
  const title = printableLine(describeLocation(place));
  if (anchorOf) {
    const anchor = anchorOf(source, place);
    return anchor ? (
      <a href={`#${anchor}`} title={title} {...shown} />
    ) : (
      <code>{shown.children}</code>
    );
  }
  function follow(event: MouseEvent): void {
    event.preventDefault();
    runAndReport(reveal(place, source));
  }
  return <a href={addressOf(source)} title={title} onClick={follow} {...shown} />;
}
