import { harness } from "@pugi/harness/harness";
import { isHarnessName } from "@pugi/harness/names";
import type { Host } from "@pugi/host/contract/host";
import type { Outcome } from "@pugi/host/contract/plugin";
import { getOrCreate } from "@pugi/toolkit/maps";
import { withCommas } from "@pugi/toolkit/text/format";
import { printableLine } from "@pugi/toolkit/text/printable";
import * as z from "zod";
import type { DoctorArgs } from "../config/flags.ts";
import { readOptions } from "../config/options.ts";
import { findRepository } from "../helpers/git/repository.ts";
import { formatModel, type ModelName, type ReachableModel, resolveModel } from "../models/model.ts";
import { SEAT_WIDTH } from "../record/seats.ts";
import { ask, type AskContext, createAskContext, type Question } from "../review/ask.ts";
import { chooseSeats, quorum } from "../review/seats.ts";
import type { Cache } from "../store/cache.ts";

interface Diagnosis {
  model: string;
  destination?: string;
  problem?: string;
  /** The rest come from a live check. */
  advice?: string;
  answeredBy?: string;
  contextTokens?: number;
}

const LIVE_SECONDS = 60;
const NO_CACHE: Cache = { read: async () => undefined, write: async () => {} };

/** Any whole reply shows that the model can be reached. */
const PING: Question = {
  asker: "doctor",
  prompt: {
    instructions: 'This is a test of the connection. Answer {"findings":[]}.',
    task: "This is a test.",
    sections: {},
    digest: "",
  },
  format: { check() {}, reminder: "", schema: z.unknown() },
};

/** Checks keys, addresses and logins. Only `--live` calls the models. */
export async function doctor({ flags }: Pick<DoctorArgs, "flags">, host: Host): Promise<Outcome> {
  const options = await readOptions(host, await findRepository(host.cwd, host.signal));
  const timeoutSeconds = Math.min(options.timeoutSeconds, LIVE_SECONDS);
  const live = flags.live
    ? createAskContext({ ...options, timeoutSeconds }, NO_CACHE, host.signal)
    : undefined;
  if (live) host.progress("Sending one tiny request to each model");

  const diagnoses = new Map<string, Promise<Diagnosis>>();
  function diagnoseOnce(name: ModelName): Promise<Diagnosis> {
    return getOrCreate(diagnoses, formatModel(name), () => diagnose(name, host, live));
  }
  const seats = await Promise.all(
    chooseSeats(flags, options).map(async ({ name, models }) => {
      const members = await Promise.all(models.map(diagnoseOnce));
      const usable = members.filter(({ problem }) => problem === undefined);
      return { seat: name, ready: usable.length >= quorum(members.length), members };
    }),
  );

  const rows = seats.flatMap(({ seat, members }) => {
    return members.flatMap((member, index) => toRows(index === 0 ? seat : "", member));
  });
  const ready = seats.every((seat) => seat.ready);
  const untested = live ? "" : " No model was called; `quad-review doctor --live` tests the keys.";
  const advice = ready
    ? `Every seat is ready.${untested}`
    : "A run would be INCOMPLETE. Fix what is marked ✗, or run `quad-review init` to use what you have.";
  return {
    status: ready ? "ok" : "incomplete",
    text: [...rows.map(printableLine), "", advice].join("\n"),
    data: { ready, seats },
  };
}

function toRows(seat: string, diagnosis: Diagnosis): string[] {
  const { model, destination, problem, advice, answeredBy, contextTokens } = diagnosis;
  const start = seat.padEnd(SEAT_WIDTH) + model;
  if (problem !== undefined) {
    const next = advice === undefined ? [] : [`  ${" ".repeat(SEAT_WIDTH)}${advice}`];
    return [`✗ ${start} cannot be asked: ${problem}`, ...next];
  }
  const context = contextTokens ? `, with a context of ${withCommas(contextTokens)} tokens` : "";
  return [`✓ ${start} ${answeredBy === undefined ? "" : "answered "}at ${destination}${context}`];
}

async function diagnose(name: ModelName, host: Host, live?: AskContext): Promise<Diagnosis> {
  const model = formatModel(name);
  const resolved = resolveModel(name, host);
  if ("problem" in resolved) return { model, problem: resolved.problem };
  const problem = await problemWithProgram(name, host);
  if (problem !== undefined) return { model, problem };
  return { model, destination: resolved.destination, ...(live && (await ping(resolved, live))) };
}

async function problemWithProgram(
  { provider, id }: ModelName,
  host: Host,
): Promise<string | undefined> {
  if (isHarnessName(provider)) {
    const found = await harness(provider, { warn: (text) => host.note(text) }).discover(
      host.signal,
    );
    return found.usable ? undefined : `${found.reason} ${found.next}`;
  }
  const offered = provider === "host" ? await host.runner?.models(host.signal) : undefined;
  return offered?.every((model) => model.id !== id) ? "the host offers no such model" : undefined;
}

async function ping(model: ReachableModel, context: AskContext): Promise<Partial<Diagnosis>> {
  const { reply, error, advice = "This may pass, so try again." } = await ask(model, PING, context);
  if (!reply) return { problem: error, advice };
  return { answeredBy: reply.model, contextTokens: await context.pool.contextTokens(model) };
}
