import { git, type GitContext } from "../helpers/git/run.ts";

/** Where the repository's `origin` lives on the web. */
export interface Forge {
  host: string;
  owner: string;
  name: string;
}

const REMOTE_URL =
  /^(?:(?:https?|ssh|git):\/\/)?(?:[^/]+@)?([\w-]+(?:\.[\w-]+)+)(?::\d+\/|[:/])([\w./-]+)\/([\w.-]+?)(?:\.git)?\/?$/;

export async function findForge(place: GitContext): Promise<Forge | undefined> {
  const url = await git(place, ["config", "--get", "remote.origin.url"], { answers: [1] });
  const [, host, owner, name] = REMOTE_URL.exec(url.trim()) ?? [];
  return host && owner && name ? { host: host.toLowerCase(), owner, name } : undefined;
}

/** `gh` is never pointed at a host that the user has not set it up for. */
export function isGitHub(forge: Forge): boolean {
  return forge.host === "github.com" || forge.host === process.env.GH_HOST;
}

export function linkTo(forge: Forge, { commit, pr }: { commit: string; pr?: number }): string {
  const page = pr !== undefined && isGitHub(forge) ? `pull/${pr}` : `commit/${commit}`;
  return `https://${forge.host}/${forge.owner}/${forge.name}/${page}`;
}
