import { userInfo } from "node:os";
import { ciActor } from "../../forge/ci.ts";
import { git, type GitContext } from "../../helpers/git/run.ts";

/** Who to name in the journal. */
export async function currentUser(repository: GitContext): Promise<string> {
  const actor = ciActor();
  if (actor) return actor;
  const setting = async (key: string) =>
    (await git(repository, ["config", "--get", key], { answers: [1] })).trim();
  const [name, email] = await Promise.all([setting("user.name"), setting("user.email")]);
  return email === "" ? name || userInfo().username : `${name} <${email}>`.trim();
}
