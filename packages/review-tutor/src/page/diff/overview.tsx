import { count } from "@pugi/toolkit/text/format";
import { printableLine } from "@pugi/toolkit/text/printable";
import type { JSX } from "preact";
import type { Input } from "../../change/input.ts";
import { totalOf } from "../../change/lines.ts";
import { Markdown } from "../text/markdown.tsx";
import { Counts } from "../widgets/labels.tsx";

const SHORT_DESCRIPTION = 600;

export function Overview({ input }: { input: Input }): JSX.Element {
  const { title, description, warning, files, head, url } = input;
  const commit = head && <code>{head.slice(0, 10)}</code>;
  return (
    <div class="stack overview">
      <h1>{printableLine(title)}</h1>
      <p class="facts">
        {files.length > 0
          ? count(files.length, "file")
          : "Nothing has changed. Choose another source."}
        <Counts {...totalOf(files)} />
        {url ? (
          <a href={url} target="_blank" rel="noreferrer">
            {commit} on GitHub
          </a>
        ) : (
          commit
        )}
      </p>
      {warning && <p class="warning">{warning}</p>}
      {description && (
        <details open={description.length < SHORT_DESCRIPTION}>
          <summary>Description</summary>
          <Markdown text={description} />
        </details>
      )}
    </div>
  );
}
