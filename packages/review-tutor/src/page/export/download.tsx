import { renderToString } from "preact-render-to-string";
import type { ChangedFile } from "../../change/input.ts";
import { lineCount } from "../../change/lines.ts";
import { LIMITS } from "../../config/limits.ts";
import { input, refreshViewModel } from "../state/session.ts";
import { lexer, markdown } from "../text/libraries.ts";
import { SavedFile } from "./file.tsx";
import { Report } from "./report.tsx";

const POLICY = "default-src 'none'; style-src 'unsafe-inline'; base-uri 'none'; form-action 'none'";

/** Saves the open source and what was made of it as one file, which has no script and fetches nothing. */
export async function download(): Promise<void> {
  const [styles] = await Promise.all([
    fetch("main.css").then((response) => response.text()),
    lexer.load(),
    markdown.load(),
    refreshViewModel(),
  ]);
  if (!input.value) return;
  const name = `review-${input.value.id.slice(0, 8)}.html`;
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
    renderToString(<Report input={input.value} />),
    ...renderFiles(input.value.files),
    "</main></body></html>",
  ];

  const link = document.createElement("a");
  link.href = URL.createObjectURL(new Blob(parts, { type: "text/html" }));
  link.download = name;
  link.click();
  URL.revokeObjectURL(link.href);
}

/** A blob for each file, which the browser may keep on disk, in place of one vast string. */
function renderFiles(files: ChangedFile[]): Blob[] {
  let room = LIMITS.exportedLines;
  return files.map((file) => {
    const fits = lineCount(file.size) <= room;
    if (fits) room -= lineCount(file.size);
    return new Blob([renderToString(<SavedFile file={file} fits={fits} />)]);
  });
}
