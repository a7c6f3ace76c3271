import type { Host } from "@pugi/host/contract/host";
import { type Tool, tool } from "@pugi/toolkit/tool";
import * as z from "zod";
import { savePlanM } from "../planning/actions.ts";
import { withPlanning } from "../planning/open.ts";
import type { Planning } from "../planning/planning.ts";
import { planReport, runReport } from "../plans/report.ts";
import { SLOTS } from "../runs/events.ts";
import { namedPlan } from "../runs/run.ts";

export const readPlans = planTool(z.object({ plan: z.string().nullish() }), ({ plan }, { run }) => {
  if (plan) return planReport(run, namedPlan(run, plan));
  return `The task:\n\n${run.task}\n\n${runReport(run)}`;
});

export const askPlanner = planTool(
  z.object({ planner: z.enum(SLOTS), question: z.string().trim().min(1) }),
  async ({ planner, question }, planning, { signal }) =>
    (await planning.ask(planner, question, signal)).answer,
);

export const savePlan = planTool(
  z.object({ markdown: z.string() }),
  async (input, planning, host) => {
    const result = await savePlanM(planning, input.markdown);
    host.followUp?.({
      markdown: planReport(planning.run, namedPlan(planning.run, "M")),
      question: "Plan M is saved. What next?",
      choices: [
        { label: "Open the board", command: "plan-mode", line: "" },
        { label: "Implement it", command: "plan-implement", line: "M" },
      ],
    });
    return result;
  },
);

/** The descriptions are in `plugin.ts`, which hosts load without the schema library. */
function planTool<Input>(
  schema: z.ZodType<Input>,
  work: (input: Input, planning: Planning, host: Host) => Promise<string> | string,
): Tool<Host> {
  return tool("", schema, (input, host) =>
    withPlanning(host, {}, async (planning) => work(input, planning, host)),
  );
}
