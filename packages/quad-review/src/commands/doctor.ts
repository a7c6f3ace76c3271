import { harness } from "@pugi/harness/harness";
import { isHarnessName } from "@pugi/harness/names";
import type { Host } from "@pugi/host/contract/host";
import type { Outcome } from "@pugi/host/contract/plugin";
import type { Model } from "@pugi/host/contract/runner";
import { printableLine } from "@pugi/toolkit/text/printable";
import type { SeatArgs } from "../config/flags.ts";
import { readOptions } from "../config/options.ts";
import { findRepository } from "../helpers/git/repository.ts";
import { formatModel, type ModelName, resolveModel } from "../models/model.ts";
import { SEAT_WIDTH } from "../record/seats.ts";
import { chooseSeats, quorum } from "../review/seats.ts";

interface Diagnosis {
  model: string;
  destination?: string;
  problem?: string;
}

/** Checks keys, addresses and logins without calling any model. */
export async function doctor({ flags }: SeatArgs, host: Host): Promise<Outcome> {
  const options = await readOptions(host, await findRepository(host.cwd, host.signal));
  const seats = await Promise.all(
    chooseSeats(flags, options).map(async ({ name, models }) => {
      const members = await Promise.all(models.map((model) => diagnose(model, host)));
      const ready =
        members.filter(({ problem }) => problem === undefined).length >= quorum(members.length);
      return { seat: name, ready, members };
    }),
  );

  const rows = seats.flatMap(({ seat, members }) =>
    members.map(({ model, destination, problem }, index) => {
      const state = problem === undefined ? `at ${destination}` : `cannot be asked: ${problem}`;
      return `${problem === undefined ? "✓" : "✗"} ${(index === 0 ? seat : "").padEnd(SEAT_WIDTH)}${model} ${state}`;
    }),
  );
  const ready = seats.every((seat) => seat.ready);
  const advice = ready
    ? "Every seat is ready. No model was called, so the keys are untested."
    : "A run would be INCOMPLETE. Set what is missing, or run `quad-review init` to use what you have.";
  return {
    status: ready ? "ok" : "incomplete",
    text: [...rows.map(printableLine), "", advice].join("\n"),
    data: { ready, seats },
  };
}

async function diagnose(name: ModelName, host: Host): Promise<Diagnosis> {
  const model = formatModel(name);
  const resolved = resolveModel(name, host);
  if ("problem" in resolved) return { model, problem: resolved.problem };

  let offered: Model[] | undefined;
  if (isHarnessName(name.provider)) {
    const found = await harness(name.provider).discover(host.signal);
    if (!found.usable) return { model, problem: `${found.reason} ${found.next}` };
  } else if (name.provider === "host") {
    offered = await host.runner?.models(host.signal);
  }
  if (offered && !offered.some(({ id }) => id === name.id)) {
    return { model, problem: "the host offers no such model" };
  }
  return { model, destination: resolved.destination };
}
