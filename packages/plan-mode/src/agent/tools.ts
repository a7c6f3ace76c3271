import type { Host } from "@pugi/host/contract/host";
import { UserError } from "@pugi/toolkit/errors";
import * as z from "zod";
import { savePlanM } from "../planning/actions.ts";
import { withPlanning } from "../planning/open.ts";
import { planReport, runReport } from "../plans/report.ts";
import { SLOTS } from "../runs/events.ts";
import { namedPlan } from "../runs/run.ts";

const readInputSchema = z.object({ plan: z.string().nullish() });
const askInputSchema = z.object({ planner: z.enum(SLOTS), question: z.string().trim().min(1) });
const saveInputSchema = z.object({ markdown: z.string() });

export function readPlans(input: unknown, host: Host): Promise<string> {
  const { plan: name } = parseInput(readInputSchema, input);
  return withPlanning(host, {}, async ({ run }) => {
    if (name) return planReport(run, namedPlan(run, name));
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
  return withPlanning(host, {}, (planning) => savePlanM(planning, markdown));
}

function parseInput<Input>(schema: z.ZodType<Input>, input: unknown): Input {
  const result = schema.safeParse(input);
  if (result.success) return result.data;
  throw new UserError(z.prettifyError(result.error), "Correct the input and call again.");
}
