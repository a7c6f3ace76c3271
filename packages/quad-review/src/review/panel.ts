import type { Host } from "@pugi/host/contract/host";
import pMap from "p-map";
import { openLine } from "../models/line.ts";
import type { Member, SeatRecord } from "../record/run.ts";
import { SEAT_WIDTH } from "../record/seats.ts";
import { ask, type AskContext } from "./ask.ts";
import type { Prompt } from "./prompt/prompt.ts";
import { formatModel, type ModelName, type Seat } from "./seats.ts";

export interface PanelContext extends AskContext {
  host: Host;
  lensAgent: string;
}

/** Asks each of a seat's models about each part, all at once. */
export async function askSeat(
  seat: Seat,
  prompts: Prompt[],
  context: PanelContext,
): Promise<SeatRecord> {
  const started = performance.now();
  const total = prompts.length * seat.models.length;
  let answered = 0;

  function show(mark: string, state: string): void {
    context.host.progress(`${mark} ${seat.name.padEnd(SEAT_WIDTH)}${state}`, seat.name);
  }

  async function askMember(name: ModelName): Promise<Member> {
    const model = formatModel(name);
    const line = openLine(name, context.host, seat.name === "lens" ? context.lensAgent : undefined);
    if ("problem" in line) return { model, problem: line.problem, answers: [] };

    const answers = await pMap(
      prompts,
      async (prompt) => {
        const answer = await ask(line, `${seat.name} ${model}`, prompt, context);
        show("…", `${++answered} of ${total} replies`);
        return answer;
      },
      { concurrency: line.concurrency },
    );
    return { model, answers };
  }

  show("…", `asking ${seat.models.map((model) => model.id).join(", ")}`);
  const members = await Promise.all(seat.models.map(askMember));
  const fault = members.flatMap(
    ({ problem, answers }) => problem ?? answers.flatMap(({ error }) => error ?? []),
  )[0];
  const seconds = ((performance.now() - started) / 1000).toFixed(1);
  if (fault === undefined) show("✓", `answered in ${seconds} s`);
  else show("!", fault);
  return { seat: seat.name, members };
}
