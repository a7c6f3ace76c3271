import type { Dispatcher } from "undici";
import { UserError } from "./errors.ts";

let dispatcher: Promise<Dispatcher | undefined> | undefined;

/**
 * `fetch` through the proxy that `HTTPS_PROXY`, `HTTP_PROXY` and `NO_PROXY` name, which Node's own
 * ignores. It waits for as long as `signal` allows, and follows no redirect, since that would take
 * the key and the body elsewhere.
 */
export async function httpFetch(
  url: string | URL | Request,
  init?: RequestInit,
): Promise<Response> {
  dispatcher ??= createDispatcher();
  // Bun reads the proxy variables itself, and has `timeout` in place of a dispatcher.
  const transport = { dispatcher: await dispatcher, timeout: false } as object;
  return fetch(url, { redirect: "error", window: null, ...init, ...transport });
}

async function createDispatcher(): Promise<Dispatcher | undefined> {
  if (process.versions.bun) return undefined;
  // The agent's own file loads faster, but cannot open a tunnel without what the index adds to it.
  const { EnvHttpProxyAgent } = await import("undici");
  return new EnvHttpProxyAgent({
    httpProxy: proxyIn("HTTP_PROXY"),
    httpsProxy: proxyIn("HTTPS_PROXY"),
    // Node would hang up on a server that is silent for five minutes.
    headersTimeout: 0,
    bodyTimeout: 0,
  });
}

/** As for curl, the lower-case name wins, and `host:port` is enough. */
function proxyIn(variable: string): string {
  const value = (process.env[variable.toLowerCase()] || process.env[variable] || "").trim();
  if (value === "") return "";
  const address = value.includes("://") ? value : `http://${value}`;
  if (URL.canParse(address)) return address;
  throw new UserError(`${variable} is not an address.`, "Set it to http://HOST:PORT, or unset it.");
}
