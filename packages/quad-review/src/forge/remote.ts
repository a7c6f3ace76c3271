import { findProgram } from "@pugi/toolkit/find-program";
import { git, type GitContext } from "../helpers/git/run.ts";
import type { Remote } from "./contract/forge.ts";

const WEB_URL = /^(https?:\/\/)(?:[^/]+@)?([\w.-]+(?::\d+)?)\/(.+)$/;
const SSH_URL = /^(?:(?:ssh|git):\/\/)?(?:[^/]+@)?(\w[\w.-]+)(?::\d+\/|[:/])(.+)$/;
const PROJECT_PATH = /^\/?((?:[\w.-]+\/)+[\w.-]+?)(?:\.git)?\/?$/;
/** The hosts that take SSH on port 443, and the usual way to name a second account's alias. */
const PUBLIC_FORGE = /^(?:ssh\.|altssh\.|www\.)?(git(?:hub|lab)\.com)(?:-[\w-]+)?$/;
const SSH_TIMEOUT_MS = 2000;

/**
 * Where the repository's pull requests may be, in gh's order: the remote chosen with
 * `gh repo set-default`, then a fork's `upstream`, then `origin`.
 */
export async function findRemotes(context: GitContext): Promise<Remote[]> {
  const args = ["config", "--get-regexp", String.raw`^remote\..*\.(url|gh-resolved)$`];
  const settings = await git(context, args, { answers: [1] });
  const chosen = /^remote\.(.+)\.gh-resolved base$/m.exec(settings)?.[1];
  const urls = [...new Set([chosen, "upstream", "origin"])].flatMap((name) => {
    const key = `remote.${name}.url `;
    const line = settings.split("\n").find((setting) => setting.startsWith(key));
    return line?.slice(key.length) ?? [];
  });
  return (await Promise.all(urls.map(parseRemote))).filter((remote) => remote !== undefined);
}

async function parseRemote(url: string): Promise<Remote | undefined> {
  const [, scheme, webHost, webPath] = WEB_URL.exec(url) ?? [];
  const [, sshHost, sshPath] = SSH_URL.exec(url) ?? [];
  const path = PROJECT_PATH.exec(webPath ?? sshPath ?? "")?.[1];
  if (path === undefined) return undefined;
  if (webHost !== undefined) return { server: `${scheme}${canonical(webHost)}`, path };

  const host = canonical(await resolveAlias(sshHost ?? ""));
  return /\.|github/.test(host) ? { server: `https://${host}`, path } : undefined;
}

function canonical(host: string): string {
  return host.toLowerCase().replace(PUBLIC_FORGE, "$1");
}

/** `ssh -G` prints the user's settings for a host, and connects to nothing. */
async function resolveAlias(host: string): Promise<string> {
  const ssh = findProgram("ssh");
  if (!ssh || PUBLIC_FORGE.test(host)) return host;
  const { execa } = await import("execa");
  const options = { reject: false, stdin: "ignore", timeout: SSH_TIMEOUT_MS } as const;
  const { stdout } = await execa(ssh, ["-G", host], options);
  const real = /^hostname (.+)$/m.exec(stdout)?.[1] ?? host;
  // A server's web name often stands for another address that only SSH uses.
  return PUBLIC_FORGE.test(real) || !host.includes(".") ? real : host;
}
