import type { Host } from "@pugi/host/contract/host";
import { truncate } from "@pugi/toolkit/text/format";
import type { Change } from "../change/change.ts";
import type { Setup } from "../change/setup.ts";
import { pathsOf } from "../helpers/git/changes.ts";
import { planProgress } from "../helpers/plans/progress.ts";

/** What someone says that the change is for. It is untrusted text. */
export interface Statement {
  source: string;
  text: string;
}

const MAX_LENGTH = 8000;
/** A template's advice to the author, which no reader of the pull request sees. */
const HTML_COMMENT = /<!--[^]*?(?:-->|$)/g;

/** The intent apart from the commit messages, which go only with the files that they changed. */
export async function readIntent(
  setup: Setup,
  change: Change,
  flag: string | undefined,
  host: Host,
): Promise<Statement[]> {
  const pullRequest = setup.forge.job?.pullRequest;
  const statements = [
    { source: "The author", text: flag },
    {
      source: "Pull request",
      text:
        pullRequest && `${pullRequest.title}\n${pullRequest.description.replace(HTML_COMMENT, "")}`,
    },
    { source: "The plan being implemented", text: await readPlan(setup, change, host) },
  ].flatMap(({ source, text }) =>
    text?.trim() ? { source, text: text.replace(/\r\n?/g, "\n") } : [],
  );

  // Cut last, as half a secret is no longer recognised.
  const cleaned = await change.redactor.clean(statements);
  return cleaned.map(({ source, text }) => ({ source, text: truncate(text, MAX_LENGTH) }));
}

async function readPlan(
  { repository, target }: Setup,
  change: Change,
  host: Host,
): Promise<string | undefined> {
  const endsInCommit = target.head === target.headCommit;
  const subject = {
    paths: change.files.flatMap(pathsOf),
    base: target.base,
    tip: endsInCommit ? target.head : undefined,
  };
  const progress = await planProgress(repository, subject, (text) => host.note(text));
  return progress?.plan.markdown;
}
