import { readText } from "@pugi/toolkit/storage/files";
import * as z from "zod";

/** The parts of a GitHub Actions event that say what is under review. */
const eventSchema = z.object({
  pull_request: z
    .object({ number: z.int().optional(), base: z.object({ sha: z.string() }).optional() })
    .optional(),
  merge_group: z.object({ base_sha: z.string() }).optional(),
  before: z.string().optional(),
  repository: z.object({ default_branch: z.string().optional() }).optional(),
});

export function isCi(): boolean {
  return isActions() || !["", "0", "false"].includes((process.env.CI ?? "").toLowerCase());
}

export function isActions(): boolean {
  return process.env.GITHUB_ACTIONS === "true";
}

export async function readActionsEvent(): Promise<z.output<typeof eventSchema>> {
  const path = process.env.GITHUB_EVENT_PATH;
  return eventSchema.parse(JSON.parse((path && (await readText(path))) || "{}"));
}

/** The names under which the CI system gives the base of this run, best first. */
export async function ciBaseNames(): Promise<string[]> {
  const { GITHUB_BASE_REF, GITHUB_REF_NAME, CI_MERGE_REQUEST_DIFF_BASE_SHA } = process.env;
  const event = await readActionsEvent();
  // After a push to the default branch, that branch is HEAD itself.
  const isPushToDefault = GITHUB_REF_NAME === event.repository?.default_branch;
  const names = [
    GITHUB_BASE_REF && `origin/${GITHUB_BASE_REF}`,
    event.pull_request?.base?.sha,
    event.merge_group?.base_sha,
    isPushToDefault ? event.before : undefined,
    CI_MERGE_REQUEST_DIFF_BASE_SHA,
  ];
  return names.filter((name): name is string => Boolean(name) && !/^0+$/.test(name ?? ""));
}
