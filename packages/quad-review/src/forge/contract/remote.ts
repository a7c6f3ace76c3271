import { git, type GitContext } from "../../helpers/git/run.ts";

/** Where the repository's `origin` lives on the web. */
export interface Remote {
  host: string;
  owner: string;
  name: string;
}

const REMOTE_URL =
  /^(?:(?:https?|ssh|git):\/\/)?(?:[^/]+@)?([\w-]+(?:\.[\w-]+)+)(?::\d+\/|[:/])([\w./-]+)\/([\w.-]+?)(?:\.git)?\/?$/;

export async function findRemote(context: GitContext): Promise<Remote | undefined> {
  const url = await git(context, ["config", "--get", "remote.origin.url"], { answers: [1] });
  const [, host, owner, name] = REMOTE_URL.exec(url.trim()) ?? [];
  return host && owner && name ? { host: host.toLowerCase(), owner, name } : undefined;
}
