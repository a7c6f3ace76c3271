import { actionsBaseNames, isActions } from "./github/actions.ts";

export function isCi(): boolean {
  return isActions() || !["", "0", "false"].includes((process.env.CI ?? "").toLowerCase());
}

/** The names under which the CI system gives the base of this run, best first. */
export async function ciBaseNames(): Promise<string[]> {
  const names = [...(await actionsBaseNames()), process.env.CI_MERGE_REQUEST_DIFF_BASE_SHA];
  return names.filter((name): name is string => Boolean(name) && !/^0+$/.test(name ?? ""));
}

/** Who started this CI job. */
export function ciActor(): string | undefined {
  const { GITHUB_TRIGGERING_ACTOR, GITHUB_ACTOR, GITLAB_USER_LOGIN } = process.env;
  return GITHUB_TRIGGERING_ACTOR || GITHUB_ACTOR || GITLAB_USER_LOGIN;
}
