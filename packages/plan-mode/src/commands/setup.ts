import type { FlagValues } from "@pugi/host/contract/flags";
import type { Host } from "@pugi/host/contract/host";
import { explain, UsageError } from "@pugi/toolkit/errors";
import type { PlanProject } from "../config/project.ts";
import * as choices from "../planners/choices.ts";
import { findRunner, ownRunnerName, runnerNames } from "../planners/runners.ts";
import { ToolSelection } from "../planners/tool-selection.ts";
import type { PlannerChoice, StartedEvent } from "../runs/events.ts";
import { type Show, whileOpen } from "../screens/page.ts";
import { settingsScreen } from "../screens/settings.ts";
import { toolsScreen } from "../screens/tools.ts";
import type { RUN_FLAGS } from "./flags.ts";

interface SetupRequest {
  task: string;
  flags: FlagValues<typeof RUN_FLAGS>;
  project: PlanProject;
  host: Host;
  show?: Show;
}

type Setup = Pick<StartedEvent, "tools" | "planners">;

/** Who plans, and with what: from the flags, the screens or the last time. `undefined` is a cancel. */
export async function chooseSetup(request: SetupRequest): Promise<Setup | undefined> {
  const { flags, host, show } = request;
  const flagged = await choices.flaggedPlanners(flags.planner ?? [], flags.effort ?? [], host);
  const known = flagged.length > 0 ? flagged : await choices.rememberedPlanners(host);
  const skipsScreens = !show || flags.yes || flagged.length > 0;
  if (skipsScreens && known.length === 0 && ownRunnerName(host)) {
    // Nobody chose this, so it is not remembered.
    return toolsFromFlags(await choices.flaggedPlanners(["host"], [], host), request);
  }

  const setup =
    skipsScreens && known.length > 0
      ? await toolsFromFlags(known, request)
      : await setupFromScreens(known, request);
  if (setup) await choices.rememberPlanners(setup.planners, host);
  return setup;
}

/** With no choice made and no agent at hand, it asks even where the flags said to skip the screens. */
async function setupFromScreens(
  remembered: PlannerChoice[],
  request: SetupRequest,
): Promise<Setup | undefined> {
  const { task, flags, host } = request;
  const show = host.ui?.show?.bind(host.ui);
  if (!show) {
    const next = `Give --planner with one of ${runnerNames(host).join(", ")}. It is remembered.`;
    throw new UsageError("No planner has been chosen yet.", next);
  }
  let initial = remembered;
  while (true) {
    const planners = await whileOpen(host, (signal) =>
      show<PlannerChoice[] | undefined>((frame) =>
        settingsScreen({ task, initial, host, signal }, frame),
      ),
    );
    if (!planners) return undefined;
    const setup = flags.tool
      ? await toolsFromFlags(planners, request)
      : await toolsFromScreen(planners, request, show);
    if (setup) return setup;
    initial = planners;
  }
}

async function toolsFromFlags(
  planners: PlannerChoice[],
  { flags: { tool: wanted = [] }, project, host }: SetupRequest,
): Promise<Setup> {
  const { alwaysOffer } = project.options;
  const selection = new ToolSelection(alwaysOffer);
  // Listing starts the user's MCP servers, so it is done only for a tool that was asked for.
  if (wanted.length + alwaysOffer.length > 0) {
    const problems = await listExtras(selection, planners, host, host.signal);
    for (const problem of problems) host.note(problem);
  }
  const known = selection.rows().map(({ name }) => name);
  for (const name of wanted) {
    if (!known.includes(name)) {
      throw new UsageError(`The planners have no tool "${name}".`, `Use ${known.join(", ")}.`);
    }
    selection.choose(name, true);
  }
  return selection.equip(planners);
}

function toolsFromScreen(
  planners: PlannerChoice[],
  { task, project, host }: SetupRequest,
  show: Show,
): Promise<Setup | undefined> {
  const selection = new ToolSelection(project.options.alwaysOffer);
  return whileOpen(host, async (signal) => {
    const listed = listExtras(selection, planners, host, signal);
    const view = { task, project, planners, selection, listed, signal };
    if (!(await show<boolean>((frame) => toolsScreen(view, frame)))) return undefined;
    if (project.options.alwaysOffer.length > 0) await listed;
    return selection.equip(planners);
  });
}

/** Resolves to a sentence for each runner whose tools could not be listed. */
async function listExtras(
  selection: ToolSelection,
  planners: PlannerChoice[],
  host: Host,
  signal: AbortSignal,
): Promise<string[]> {
  const problems: string[] = [];
  async function list(name: string): Promise<void> {
    try {
      const runner = await findRunner(name, host, true);
      selection.offer(name, (await runner.extraTools?.(signal)) ?? []);
    } catch (error) {
      problems.push(`The tools of ${name} were not listed. ${explain(error)}`);
    }
  }
  await Promise.all(Array.from(new Set(planners.map(({ runner }) => runner)), list));
  return problems;
}
