// One model's word should not block a merge unchecked.

import { getOrCreate } from "@pugi/toolkit/maps";
import { count } from "@pugi/toolkit/text/format";
import {
  blockingFindings,
  type Finding,
  isCorroborated,
  isRefutation,
  isSecret,
} from "../findings/finding.ts";
import { isQuoteFound } from "../findings/quote.ts";
import type { Answer } from "../record/answer.ts";
import type { Check } from "../record/finding.ts";
import type { CrossCheck } from "../record/run.ts";
import { ask } from "../review/ask.ts";
import type { PanelContext } from "../review/panel.ts";
import { jsonFormat, readJsonReply } from "../review/reply/json.ts";
import type { Material } from "../review/requests.ts";
import { type Checker, checkersFor } from "./checkers.ts";
import { checkPrompt, checksSchema } from "./prompt.ts";

type Subject = Pick<Material, "setup" | "change" | "tree">;

/** A block that rests on more findings than this will not fall to a second opinion. */
const MAX_CHECKED = 30;

/** None where the block would stand whatever the checks said. */
export function findingsToCheck(findings: Finding[]): Finding[] {
  const blocking = blockingFindings(findings);
  const isCertain = (finding: Finding) =>
    finding.severity === "REGRESSED" || isSecret(finding) || isCorroborated(finding);
  if (blocking.some(isCertain) || blocking.length > MAX_CHECKED) return [];
  // An answer is final, or running again would roll the dice until the block fell.
  return blocking.filter(({ checks = [] }) => {
    return checks.every((check) => check.verdict === "failed" || isRefutation(check));
  });
}

/** One request to each checker, with all the claims that fall to it. */
export function crossCheck(
  findings: Finding[],
  seated: Checker[],
  subject: Subject,
  context: PanelContext,
): Promise<CrossCheck[]> {
  const requests = new Map<string, { checker: Checker; findings: Finding[]; again: Set<string> }>();
  for (const finding of findings) {
    for (const { checker, askedAgain } of checkersFor(finding, seated)) {
      const key = `${checker.name} ${checker.turn}`;
      const request = getOrCreate(requests, key, () => ({
        checker,
        findings: [],
        again: new Set<string>(),
      }));
      request.findings.push(finding);
      if (askedAgain) request.again.add(finding.id);
    }
  }

  const asking = [...requests.values()].map(async ({ checker, findings, again }) => {
    context.host.progress(
      `… checking ${count(findings.length, "finding")} with ${checker.name}`,
      "check",
    );
    const question = {
      asker: `cross-check ${checker.turn}`,
      prompt: checkPrompt(findings, subject),
      format: jsonFormat(checksSchema),
      tools: subject.tree.tools,
    };
    const answer = await ask(checker.model, question, context);
    const checks = findings.map(async ({ id }) => {
      const opinion = opinionOn(id, answer);
      const quoteFound = await isQuoteFound(opinion, subject.tree);
      return {
        finding: id,
        model: checker.name,
        ...opinion,
        quoteFound,
        askedAgain: again.has(id),
      };
    });
    return { model: checker.name, answer, checks: await Promise.all(checks) };
  });
  return Promise.all(asking);
}

function opinionOn(
  id: string,
  { reply, rejected, error }: Answer,
): Pick<Check, "verdict" | "file" | "quote" | "why"> {
  if (!reply) return { verdict: rejected.some(Boolean) ? "unsure" : "failed", why: error };

  const entries = readJsonReply(reply.text, checksSchema).checks.filter(
    (entry) => entry.id?.trim() === id,
  );
  const [entry] = entries;
  if (!entry) return { verdict: "unsure", why: "It said nothing about this finding." };

  const verdicts = new Set(entries.map(({ verdict }) => verdict?.trim().toLowerCase()));
  const only = (["confirmed", "refuted"] as const).find(
    (verdict) => verdicts.size === 1 && verdicts.has(verdict),
  );
  return { verdict: only ?? "unsure", file: entry.file, quote: entry.quote, why: entry.why };
}
