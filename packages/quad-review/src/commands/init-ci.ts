import { mkdir, writeFile } from "node:fs/promises";
import { dirname } from "node:path";
import type { Host } from "@pugi/host/contract/host";
import type { Args, Outcome } from "@pugi/host/contract/plugin";
import { UsageError, UserError } from "@pugi/toolkit/errors";
import { readText, writing } from "@pugi/toolkit/storage/files";
import { printableLine } from "@pugi/toolkit/text/printable";
import type { INIT_FLAGS } from "../config/flags.ts";
import { type Options, readOptions } from "../config/options.ts";
import type { WorkflowPlan } from "../forge/contract/forge.ts";
import { openForge } from "../forge/open.ts";
import { openRepository } from "../helpers/git/repository.ts";
import { git } from "../helpers/git/run.ts";
import { formatModel } from "../models/model.ts";
import { findEndpoint, isApiName, variablesOf } from "../models/providers.ts";
import { SEAT_NAMES } from "../record/seats.ts";
import { proposeSeats } from "../review/propose.ts";
import { chooseSeats, type Seat } from "../review/seats.ts";
import { writablePath } from "../store/paths.ts";
import { findKeyedModels } from "./init.ts";

type Source = WorkflowPlan["source"];

const UNKNOWN_SOURCE = { repository: "https://github.com/OWNER/pugi-plugins", ref: "COMMIT" };
const SOURCE = /^(https:\/\/[\w.:-]+\/)?([\w.-]+(?:\/[\w.-]+)+?)(?:\.git)?@([\w./-]+)$/;
const NOT_SECRET = /_(?:URL|ENDPOINT|REGION|PROJECT|LOCATION|NAME)$/;

/** Writes the workflow that runs the gate on each pull request, with the user's seats. */
export async function initCi({ flags }: Args<typeof INIT_FLAGS>, host: Host): Promise<Outcome> {
  const source = flags.source === undefined ? await ownSource() : parseSource(flags.source);
  const repository = await openRepository(host.cwd, host.signal);
  const seats = await seatsForCi(await readOptions(host), host);
  const providers = seats.flatMap(({ models }) => models.map(({ provider }) => provider));
  const names = [...new Set(providers.filter(isApiName).flatMap(variablesOf))];
  const workflow = (await openForge(repository)).workflow({
    source: source ?? UNKNOWN_SOURCE,
    flags: toFlags(seats),
    secrets: names.filter((name) => !NOT_SECRET.test(name)),
    variables: names.filter((name) => NOT_SECRET.test(name)),
  });

  const path = await writablePath(repository, workflow.path);
  const written = flags.yes === true || [undefined, workflow.text].includes(await readText(path));
  const data = { path, written, workflow: workflow.text };
  if (!written) {
    const ending = `${workflow.path} exists, and is left as it is. Pass --yes to replace it with the above.`;
    return { status: "blocked", text: `${workflow.text}\n${ending}`, data };
  }
  await writing(path, async () => {
    await mkdir(dirname(path), { recursive: true });
    await writeFile(path, workflow.text);
  });

  const naming = "In the file, replace OWNER and COMMIT to name your copy of pugi-plugins.";
  const lines = [
    `Written to ${workflow.path}, with these seats:`,
    ...seats.map((seat) => `  ${seat.name}: ${modelsOf(seat)}`),
    "",
    "Next:",
    ...[...(source ? [] : [naming]), ...workflow.steps].map((step, at) => `  ${at + 1}. ${step}`),
  ];
  return { status: "ok", text: lines.map(printableLine).join("\n"), data };
}

/** A job has keys but no logins. So a seat on an agent, or a default without its key, gets another model. */
async function seatsForCi(options: Options, host: Host): Promise<Seat[]> {
  const seats = chooseSeats({}, options);
  const misfits = seats.filter(({ name, models }) => {
    const isChosen = name in options.models || (name === "lens" && "claude" in options.models);
    return !models.every(({ provider }) => {
      return isApiName(provider) && (isChosen || !("problem" in findEndpoint(provider)));
    });
  });
  if (misfits.length === 0) return seats;

  const { models } = await findKeyedModels(host);
  if (models.length === 0) {
    throw new UserError(
      `No API key was found for ${misfits.map(({ name }) => name).join(", ")}, and a CI job cannot use an agent's login.`,
      "Set a key such as ANTHROPIC_API_KEY, or name API models in the `models` option.",
    );
  }
  const proposal = proposeSeats(models);
  const moved = Object.fromEntries(misfits.map(({ name }) => [name, proposal[name]]));
  return chooseSeats({}, { ...options, models: { ...options.models, ...moved } });
}

function toFlags(seats: Seat[]): string[] {
  const defaults = { models: {}, reviewers: [...SEAT_NAMES], historicalSubagentType: "" };
  const usual = chooseSeats({}, defaults).map(toModelFlag);
  const isUsual = seats.every((seat) => usual.includes(toModelFlag(seat)));
  const chosen = `--reviewers ${seats.map(({ name }) => name).join(",")}`;
  return [
    ...(seats.length < SEAT_NAMES.length ? [chosen] : []),
    ...(isUsual ? [] : seats.map(toModelFlag)),
  ];
}

function toModelFlag(seat: Seat): string {
  const value = `${seat.name}=${modelsOf(seat)}`;
  // A server chooses its ids, and these go into YAML and a shell.
  if (/^[\w=,:@./+-]+$/.test(value)) return `--model ${value}`;
  throw new UsageError(
    `The model of the ${seat.name} seat has a name that cannot go into a workflow as it is.`,
    "Choose another in the `models` option, or write the workflow by hand.",
  );
}

function modelsOf({ models }: Seat): string {
  return models.map(formatModel).join(",");
}

function parseSource(text: string): Source {
  const [, server = "https://github.com/", path, ref] = SOURCE.exec(text) ?? [];
  if (path && ref) return { repository: server + path, ref };
  throw new UsageError(
    `--source ${text} is not of the form REPOSITORY@REF.`,
    "For example: --source acme/pugi-plugins@v0.2.0.",
  );
}

/** Known when the gate runs from a clone of its own repository. */
async function ownSource(): Promise<Source | undefined> {
  const here = { root: import.meta.dirname };
  const lastCommit = ["log", "-1", "--format=%H", "--", ":/packages/quad-review/action"];
  if ((await git(here, lastCommit, { answers: [128] })) === "") return undefined;
  const { url } = await openForge(here);
  const ref = (await git(here, ["rev-parse", "HEAD"])).trim();
  return url === undefined ? undefined : { repository: url, ref };
}
