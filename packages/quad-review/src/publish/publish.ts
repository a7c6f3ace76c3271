import type { Host } from "@pugi/host/contract/host";
import type { Outcome } from "@pugi/host/contract/plugin";
import { explain } from "@pugi/toolkit/errors";
import { printableLine } from "@pugi/toolkit/text/printable";
import type { Setup } from "../change/setup.ts";
import { toAnnotations } from "../report/annotations.ts";
import { toMarkdown } from "../report/markdown.ts";
import { toOutcome } from "../report/outcome.ts";
import type { Report } from "../report/report.ts";
import type { Session } from "./session.ts";
import { nextStep } from "./summary.ts";

interface PublishContext {
  format: string;
  host: Host;
  setup: Setup;
  session?: Session;
}

/** GitHub takes 1 MiB in a step summary. */
const MAX_SUMMARY_LENGTH = 250_000;

const NO_SECRETS =
  "This job got no secrets, as is usual for a fork or Dependabot. To review such changes, see " +
  '"Merge queues, drafts, forks and Dependabot" in the gate\'s docs/ci.md.';

/** Takes the report to the pull request and the job's log. A failure there never changes the verdict. */
export async function publish(judged: Report, context: PublishContext): Promise<Outcome> {
  const { format, host, setup, session } = context;
  const report = withCiAdvice(judged, context);
  const outcome = toOutcome(report, format, host);
  if (session) {
    const { post } = await import("./post.ts");
    const problems = await post(report, session, setup).catch((error: unknown) => {
      return [`Nothing was posted. ${explain(error)}`];
    });
    for (const problem of problems) host.note(printableLine(problem));
  }
  const log = setup.forge.job?.log;
  // That format goes to a file, and the summary sends people to the job's log for the whole report.
  if (format === "codequality" && session && !log) host.note(toOutcome(report, "text", host).text);
  if (!log) return outcome;

  await log.writeSummary(markdownWithin(report, MAX_SUMMARY_LENGTH)).catch((error: unknown) => {
    host.note(`The step summary was not written. ${explain(error)}`);
  });
  const text = log.escape(outcome.text, !["text", "markdown"].includes(format));
  const commands = log.annotate(toAnnotations(report)).join("\n");
  if (format === "text") return { ...outcome, text: `${text}\n${commands}` };
  // The runner reads both streams, and standard output has to stay one document.
  host.note(commands);
  return { ...outcome, text };
}

/** In a job, a flag would take an edit to the workflow, and a comment does not. */
function withCiAdvice(report: Report, { setup, session }: PublishContext): Report {
  const lacksKey = report.reviewers.some(({ status }) => status === "unavailable");
  const next = session && report.run.ci ? nextStep(report) : undefined;
  return {
    ...report,
    advice: next === undefined ? report.advice : [next],
    notes: lacksKey && setup.forge.job?.lacksSecrets ? [...report.notes, NO_SECRETS] : report.notes,
  };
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
