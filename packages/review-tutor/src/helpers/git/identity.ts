// Generated copy of packages/helpers/src/git/identity.ts. Edit that file and run `pnpm sync`.
import { userInfo } from "node:os";
import { git, type GitContext } from "./run.ts";

/** The branch that is checked out, or `HEAD` when none is. */
export async function branchName(context: GitContext): Promise<string> {
  return (await git(context, ["branch", "--show-current"])).trim() || "HEAD";
}

/** The user as git would name them in a commit. */
export async function gitUser(context: GitContext): Promise<string> {
  const setting = async (key: string) =>
    (await git(context, ["config", "--get", key], { answers: [1] })).trim();
  const [name, email] = await Promise.all([setting("user.name"), setting("user.email")]);
  return email === "" ? name || userInfo().username : `${name} <${email}>`.trim();
}
