// Makes pull-request.png: what the real gate posts to a fake GitHub over two pushes, with scripted
// reviewers. The Markdown is rendered here, so the frames only resemble GitHub's.

import { join } from "node:path";
import { cleanEnvironment } from "@pugi/testkit/environment";
import { hostOnGitHub } from "@pugi/testkit/forge/github";
import { FakePullRequest, type FakeThread } from "@pugi/testkit/forge/pull-request";
import { startModelServer } from "@pugi/testkit/model/server";
import { createRepository } from "@pugi/testkit/repository";
import { screenshotPage } from "@pugi/testkit/screenshot";
import { execa } from "execa";
import MarkdownIt from "markdown-it";

const FINDINGS = [
  {
    severity: "P0",
    file: "refund.js",
    line: 2,
    quote: "credit(order.customer, order.total * 2);",
    title: "The customer is credited twice the total",
    detail: "`credit` gets `order.total * 2`, so every refund pays out double.",
    suggestion: "  credit(order.customer, order.total);",
  },
  {
    severity: "P1",
    file: "search.js",
    line: 2,
    quote: 'return db.query("SELECT * FROM orders WHERE id = " + order.id);',
    title: "`order.id` goes into the query as it is",
    fix: 'Pass it as a parameter:\n```js\ndb.query("SELECT * FROM orders WHERE id = ?", [order.id]);\n```',
  },
] as const;

const STYLE = `
  main { width: 820px; padding: 8px 20px; font: 14px/1.5 "DejaVu Sans", sans-serif; color: #1f2328 }
  section { border: 1px solid #d1d9e0; border-radius: 6px; margin: 12px 0; overflow: hidden }
  header { background: #f6f8fa; padding: 6px 14px; color: #59636e }
  article { padding: 8px 14px; border-top: 1px solid #d1d9e0 }
  p, ul, pre, h2 { margin: 8px 0 }
  a { color: #0969da; text-decoration: none }
  code, pre { font: 12px/1.5 "DejaVu Sans Mono", monospace; background: #eff1f3; border-radius: 4px }
  code { padding: 2px 4px }
  pre { padding: 8px }
  pre code { padding: 0; background: none }
  pre:has(.language-suggestion) { background: #dafbe1 }
  pre:has(.language-suggestion)::before { content: "Suggested change\\A"; color: #59636e }`;

const model = await startModelServer(({ api, system, user }) => {
  const isSilent = api === "chat" || system.includes("Historical Lens");
  const seen = FINDINGS.filter(({ quote }) => !isSilent && user.includes(quote));
  return JSON.stringify({ findings: seen });
});
const pullRequest = new FakePullRequest(createRepository({ "README.md": "A shop.\n" }));
const github = await hostOnGitHub(pullRequest);

async function pushAndReview({ file, quote }: (typeof FINDINGS)[number]): Promise<void> {
  const name = file.replace(".js", "");
  pullRequest.push(`Add ${name}`, { [file]: `export function ${name}(order) {\n  ${quote}\n}\n` });
  const job = github.trigger();
  const env = cleanEnvironment({
    ...job.env,
    ANTHROPIC_API_KEY: "dummy",
    ANTHROPIC_BASE_URL: model.url,
    GEMINI_API_KEY: "dummy",
    GOOGLE_GEMINI_BASE_URL: model.url,
    PUGI_API_KEY: "dummy",
    PUGI_BASE_URL: model.url,
  });
  const bin = join(import.meta.dirname, "..", "src", "bin.ts");
  const options = { cwd: job.checkOut().root, env, extendEnv: false, reject: false };
  await execa(process.execPath, [bin, "--comment"], options);
}

function toHtml({ anchor, isResolved, comments }: FakeThread): string {
  const markdown = new MarkdownIt({ html: true, breaks: true });
  const place = anchor ? `${anchor.path}, line ${anchor.line}` : "Conversation";
  const articles = comments.map(({ author, body }) => {
    return `<article><b>${author}</b>${markdown.render(body)}</article>`;
  });
  return `<section><header>${place}${isResolved ? " (resolved)" : ""}</header>${articles.join("")}</section>`;
}

await pushAndReview(FINDINGS[1]);
const thread = pullRequest.threads.find(({ kind }) => kind === "inline");
if (!thread) throw new Error("The gate opened no thread.");
pullRequest.reply(thread, "maintainer", "/quad-review dismiss The router admits only numbers");
await pushAndReview(FINDINGS[0]);

const shown = ["comment", "inline"].flatMap((kind) => {
  return pullRequest.threads.filter((one) => one.kind === kind).toReversed();
});
const page = `<style>${STYLE}</style><main>${shown.map(toHtml).join("")}</main>`;
await screenshotPage(page, join(import.meta.dirname, "pull-request.png"));
await github[Symbol.asyncDispose]();
await model.close();
