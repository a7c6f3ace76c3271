import type { Host } from "@pugi/host/contract/host";
import { formatModel, type ModelName, resolveModel } from "../models/model.ts";
import type { Member, SeatRecord } from "../record/run.ts";
import { SEAT_WIDTH } from "../record/seats.ts";
import { ask, type AskContext } from "./ask.ts";
import { type RequestPlan, toQuestions } from "./requests.ts";
import type { Seat } from "./seats.ts";

export interface PanelContext extends AskContext {
  host: Host;
}

/** Asks each of a seat's models about each part, all at once. */
export async function askSeat(
  seat: Seat,
  plan: RequestPlan,
  context: PanelContext,
): Promise<SeatRecord> {
  const started = performance.now();
  const questions = toQuestions(seat, plan);
  const total = questions.length * seat.models.length;
  let answered = 0;

  function show(mark: string, state: string): void {
    context.host.progress(`${mark} ${seat.name.padEnd(SEAT_WIDTH)}${state}`, seat.name);
  }

  async function askMember(name: ModelName): Promise<Member> {
    const model = formatModel(name);
    const resolved = resolveModel(name, context.host);
    if ("problem" in resolved) return { model, problem: resolved.problem, answers: [] };

    const asking = questions.map(async (question) => {
      const answer = await ask(resolved, question, context);
      show("…", `${++answered} of ${total} replies`);
      return answer;
    });
    const answers = await Promise.all(asking);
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
  const parts = plan.parts.map((part) => part.paths);
  return { seat: seat.name, role: seat.role, parts, members, carriedFiles: plan.carriedFiles };
}
