import type { Host } from "@pugi/host/contract/host";
import { UserError } from "@pugi/toolkit/errors";
import * as z from "zod";
import { post, withPlanning } from "../commands/with-planning.ts";
import type { Planning } from "../planners/planning.ts";
import { checkLength } from "../plans/length.ts";
import { planReport, runReport } from "../plans/report.ts";
import { SLOTS } from "../runs/events.ts";
import { draftName, namedDraft } from "../runs/run.ts";

const readInputSchema = z.object({ plan: z.string().nullish() });
const askInputSchema = z.object({ planner: z.enum(SLOTS), question: z.string().trim().min(1) });
const saveInputSchema = z.object({ markdown: z.string() });

export function readPlans(input: unknown, host: Host): Promise<string> {
  const { plan } = parseInput(readInputSchema, input);
  return withPlanning(host, {}, async ({ run }) => {
    if (plan) return planReport(run, namedDraft(run, plan));
    return `The task:\n\n${run.task}\n\n${runReport(run)}`;
  });
}

export function askPlanner(input: unknown, host: Host): Promise<string> {
  const { planner, question } = parseInput(askInputSchema, input);
  return withPlanning(host, {}, async (planning) => {
    return (await planning.ask(planner, question, host.signal)).answer;
  });
}

export function savePlan(input: unknown, host: Host): Promise<string> {
  const { markdown } = parseInput(saveInputSchema, input);
  return withPlanning(host, {}, (planning) => savePlanM(planning, markdown, host));
}

/** Returns what its author needs to hear: the version's name, and what to correct. */
export async function savePlanM(planning: Planning, markdown: string, host: Host): Promise<string> {
  if (markdown.trim() === "") throw new UserError("The plan is empty.", "Give the whole plan.");
  checkLength(markdown, "plan");
  await planning.saveMerged(markdown);
  const draft = namedDraft(planning.run, "M");
  post(host, planReport(planning.run, draft));
  return [`Saved plan ${draftName(planning.run, draft)}.`, ...draft.check.warnings].join("\n");
}

function parseInput<Input>(schema: z.ZodType<Input>, input: unknown): Input {
  const result = schema.safeParse(input);
  if (result.success) return result.data;
  throw new UserError(z.prettifyError(result.error), "Correct the input and call again.");
}
