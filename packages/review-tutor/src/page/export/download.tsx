import { renderToString } from "preact-render-to-string";
import { input, refreshStudy, whenWhole } from "../state/session.ts";
import { lexer, markdown } from "../text/libraries.ts";
import { Report } from "./report.tsx";

const POLICY = "default-src 'none'; style-src 'unsafe-inline'; base-uri 'none'; form-action 'none'";

/** Saves the open source and its study as one file, which has no script and fetches nothing. */
export async function download(): Promise<void> {
  const [styles] = await Promise.all([
    fetch("main.css").then((response) => response.text()),
    lexer.load(),
    markdown.load(),
    refreshStudy(),
    whenWhole(),
  ]);
  if (!input.value) return;
  const html = renderToString(
    <html lang="en">
      <head>
        <meta charset="utf-8" />
        <meta http-equiv="Content-Security-Policy" content={POLICY} />
        <meta name="viewport" content="width=device-width, initial-scale=1" />
        <title>{document.title}</title>
        <style dangerouslySetInnerHTML={{ __html: styles }} />
      </head>
      <body class="report">
        <Report input={input.value} />
      </body>
    </html>,
  );

  const link = document.createElement("a");
  link.href = URL.createObjectURL(new Blob(["<!doctype html>", html], { type: "text/html" }));
  link.download = `review-${input.value.id.slice(0, 8)}.html`;
  link.click();
  URL.revokeObjectURL(link.href);
}
