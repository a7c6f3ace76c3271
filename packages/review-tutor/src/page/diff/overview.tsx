import { count } from "@pugi/toolkit/text/format";
import { printable, printableLine } from "@pugi/toolkit/text/printable";
import type { JSX } from "preact";
import { descriptionOf } from "../../change/files.ts";
import type { Input } from "../../change/input.ts";
import { totalOf } from "../../change/lines.ts";
import { hasPainted } from "../state/deferred.ts";
import { runAndReport } from "../state/notice.ts";
import { findings, show, viewModel } from "../state/session.ts";
import { LocationLink, Markdown } from "../text/markdown.tsx";
import { FindingCard, FindingTitle } from "../widgets/finding.tsx";
import { Counts, dateOf } from "../widgets/labels.tsx";

const SHORT_DESCRIPTION = 600;
const FEW_FINDINGS = 5;

export function Overview({ input }: { input: Input }): JSX.Element {
  const { kind, title, warning, files, head, url, source } = input;
  const { readAt, newerId } = viewModel.value;
  const description = descriptionOf(input);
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
        {source && readAt && hasPainted.value && <span>as of {dateOf(readAt)}</span>}
        {newerId && (
          <button class="link" onClick={() => runAndReport(show(newerId))}>
            Open the newer version
          </button>
        )}
      </p>
      {warning && <p class="warning">{printableLine(warning)}</p>}
      {description && (
        <details open={description.length < SHORT_DESCRIPTION}>
          <summary>Description</summary>
          {kind === "pull-request" ? (
            <Markdown text={description} />
          ) : (
            <p class="prose literal">{printable(description)}</p>
          )}
        </details>
      )}
      {findings.value.length > 0 && <FindingList />}
    </div>
  );
}

function FindingList(): JSX.Element {
  const all = findings.value;
  return (
    <details open={all.length <= FEW_FINDINGS}>
      <summary>{count(all.length, "finding")} from quad-review</summary>
      {all.map((finding) =>
        finding.place ? (
          <div key={finding.id} class="inline listed-finding">
            <FindingTitle finding={finding} />
            <LocationLink place={finding.place} />
          </div>
        ) : (
          <FindingCard key={finding.id} finding={finding} />
        ),
      )}
    </details>
  );
}
