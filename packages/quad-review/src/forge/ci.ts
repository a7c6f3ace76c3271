import { isActions } from "./github/job.ts";

export function isCi(): boolean {
  return isActions() || !["", "0", "false"].includes((process.env.CI ?? "").toLowerCase());
}

/** Who started this CI job. */
export function ciActor(): string | undefined {
  const { GITHUB_TRIGGERING_ACTOR, GITHUB_ACTOR, GITLAB_USER_LOGIN } = process.env;
  return GITHUB_TRIGGERING_ACTOR || GITHUB_ACTOR || GITLAB_USER_LOGIN;
}
