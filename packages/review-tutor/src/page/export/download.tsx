import type { JSX } from "preact";
import { renderToString } from "preact-render-to-string";
import type { ChangedFile } from "../../change/input.ts";
import { lineCount } from "../../change/lines.ts";
import { LIMITS } from "../../config/limits.ts";
import { call } from "../state/api.ts";
import { input, refreshViewModel } from "../state/session.ts";
import { lexer, markdown } from "../text/libraries.ts";
import { ExportAnchors } from "../text/markdown.tsx";
import { Anchors } from "./anchors.ts";
import { SavedExcerpt, SavedFile } from "./file.tsx";
import { Report } from "./report.tsx";

const POLICY = "default-src 'none'; style-src 'unsafe-inline'; base-uri 'none'; form-action 'none'";

/** Saves the open source and what was made of it as one file, which has no script and fetches nothing. */
export async function download(): Promise<void> {
  const shown = input.value;
  if (!shown) return;
  const [styles, secretPaths] = await Promise.all([
    fetch("main.css").then((response) => response.text()),
    call("secretPaths", { inputId: shown.id }),
    lexer.load(),
    markdown.load(),
    refreshViewModel(),
  ]);
  const name = `review-${shown.id.slice(0, 8)}.html`;
  const omissions = omissionsOf(shown.files, secretPaths);
  const anchors = new Anchors(omissions);
  const render = (part: JSX.Element): string =>
    renderToString(<ExportAnchors.Provider value={anchors.find}>{part}</ExportAnchors.Provider>);
  // The first rendering only shows what is cited.
  render(<Report input={shown} />);
  await anchors.fetchMissing();
  if (shown !== input.value) return;

  const head = renderToString(
    <head>
      <meta charset="utf-8" />
      <meta http-equiv="Content-Security-Policy" content={POLICY} />
      <meta name="viewport" content="width=device-width, initial-scale=1" />
      <title>{document.title}</title>
      <style dangerouslySetInnerHTML={{ __html: styles }} />
    </head>,
  );
  const parts = [
    `<!doctype html><html lang="en">${head}<body class="report"><main>`,
    render(<Report input={shown} />),
    // A blob for each file, which the browser may keep on disk, in place of one vast string.
    ...shown.files.map(
      (file) => new Blob([render(<SavedFile file={file} omission={omissions.get(file.path)} />)]),
    ),
    ...[...anchors.excerpts].map(([id, cited]) => render(<SavedExcerpt id={id} cited={cited} />)),
    "</main></body></html>",
  ];

  const link = document.createElement("a");
  link.href = URL.createObjectURL(new Blob(parts, { type: "text/html" }));
  link.download = name;
  link.click();
  URL.revokeObjectURL(link.href);
}

/** Why a file's lines are left out, by its path. An export is made to be passed on. */
function omissionsOf(files: ChangedFile[], secretPaths: string[]): Map<string, string> {
  const omissions = new Map(secretPaths.map((path) => [path, "such a file usually holds secrets"]));
  let room = LIMITS.exportedLines;
  for (const { path, size } of files) {
    if (lineCount(size) <= room) room -= lineCount(size);
    else omissions.set(path, "the change is too large to export whole");
  }
  return omissions;
}
