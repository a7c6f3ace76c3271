import type { Host } from "@pugi/host/contract/host";
import type { Outcome } from "@pugi/host/contract/plugin";
import { explain } from "@pugi/toolkit/errors";
import type { GateArgs } from "../config/flags.ts";
import type { Forge } from "../forge/contract/forge.ts";
import { toAnnotations } from "../report/annotations.ts";
import { toMarkdown } from "../report/markdown.ts";
import type { Report } from "../report/report.ts";

/** GitHub takes 1 MiB in a step summary and 65,536 characters in a comment. */
const MAX_SUMMARY_LENGTH = 250_000;
const MAX_COMMENT_LENGTH = 60_000;

/** Takes the report to the forge where that is wanted. A failure there never changes the verdict. */
export async function publish(
  report: Report,
  outcome: Outcome,
  { args, host, forge }: { args: GateArgs; host: Host; forge: Forge },
): Promise<Outcome> {
  const complain = (what: string) => (error: unknown) =>
    host.note(`${what} was not written. ${explain(error)}`);
  if (args.flags.comment) {
    const comment = markdownWithin(report, MAX_COMMENT_LENGTH);
    await updateComment(forge, comment).catch(complain("The comment"));
  }
  const jobLog = forge.job?.log;
  if (!jobLog) return outcome;

  const summary = markdownWithin(report, MAX_SUMMARY_LENGTH);
  await jobLog.writeSummary(summary).catch(complain("The step summary"));
  const text = jobLog.escape(outcome.text, !["text", "markdown"].includes(args.format));
  const commands = jobLog.annotate(toAnnotations(report)).join("\n");
  if (args.format === "text") return { ...outcome, text: `${text}\n${commands}` };
  // The runner reads both streams, and standard output has to stay one document.
  host.note(commands);
  return { ...outcome, text };
}

async function updateComment(forge: Forge, markdown: string): Promise<void> {
  const marker = "<!-- quad-review -->";
  const pullRequest = await forge.openPullRequest();
  const comments = (await pullRequest.read()).threads.map((thread) => thread.comments[0]);
  const ours = comments.findLast(({ isOurs, body }) => isOurs && body.startsWith(marker));
  const body = `${marker}\n${markdown}`;
  await (ours ? pullRequest.editComment(ours, body) : pullRequest.postComment(body));
}

/** Leaves out whole entries, the mildest first, since a cut inside a code block would open it up. */
function markdownWithin(report: Report, maxLength: number): string {
  const { findings, run, notes } = report;
  let markdown = toMarkdown(report);
  for (let keep = 64; markdown.length > maxLength && keep >= 0.5; keep /= 2) {
    const first = <Item>(items: Item[]) => items.slice(0, Math.floor(keep));
    const history = { ...run.history, hits: first(run.history.hits) };
    markdown = toMarkdown({
      ...report,
      findings: first(findings),
      run: { ...run, history, skipped: first(run.skipped), newSecrets: first(run.newSecrets) },
      notes: [
        ...notes,
        "This is shortened to fit GitHub's limit. The command's output has everything.",
      ],
    });
  }
  return markdown;
}
