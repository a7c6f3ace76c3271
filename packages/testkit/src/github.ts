import { once } from "node:events";
import { symlinkSync, writeFileSync } from "node:fs";
import {
  createServer,
  type IncomingHttpHeaders,
  type IncomingMessage,
  type ServerResponse,
} from "node:http";
import { delimiter, join } from "node:path";
import { text } from "node:stream/consumers";
import { SYSTEM_PATH } from "./environment.ts";
import { scratchFolder } from "./scratch.ts";
import { systemProgram } from "./system-programs.ts";

export interface GitHubRequest {
  method: string;
  path: string;
  search: URLSearchParams;
  headers: IncomingHttpHeaders;
  body: string;
  graphql?: { query: string; variables: Record<string, unknown> };
}

export interface GitHubReply {
  status?: number;
  headers?: Record<string, string>;
  /** A string is sent as it is, and anything else as JSON. */
  body: unknown;
}

/** `undefined` stands for 404. */
export type GitHubHandler = (
  request: GitHubRequest,
) => GitHubReply | undefined | Promise<GitHubReply | undefined>;

export interface FakeGitHub extends AsyncDisposable {
  /** Puts the real gh on PATH and points it at this server. */
  env: Record<string, string> & { PATH: string };
  requests: GitHubRequest[];
  /** The requests that could have changed something. */
  writes(): GitHubRequest[];
  close(): Promise<void>;
}

export interface GitHubSettings {
  /** The oldest is Debian's, which is 2.23 in Debian 12. */
  gh?: "newest" | "oldest";
}

const NOT_FOUND: GitHubReply = { status: 404, body: { message: "Not Found" } };

/** GitHub's API on a Unix socket, so that ordinary github.com URLs work with no TLS and no port. */
export async function startGitHub(
  handler: GitHubHandler,
  { gh }: GitHubSettings = {},
): Promise<FakeGitHub> {
  const folder = scratchFolder("gh");
  const socket = join(folder, "api.sock");
  writeFileSync(join(folder, "config.yml"), `version: "1"\nhttp_unix_socket: ${socket}\n`);
  const bin = scratchFolder("gh-bin");
  symlinkSync(systemProgram(gh === "oldest" ? "gh-debian" : "gh"), join(bin, "gh"));

  const requests: GitHubRequest[] = [];
  async function answer(incoming: IncomingMessage, response: ServerResponse): Promise<void> {
    const request = await readRequest(incoming);
    requests.push(request);
    const { status = 200, headers, body } = (await handler(request)) ?? NOT_FOUND;
    const isText = typeof body === "string";
    const type = isText ? "text/plain" : "application/json";
    response.writeHead(status, { "content-type": `${type}; charset=utf-8`, ...headers });
    response.end(isText ? body : JSON.stringify(body));
  }
  const server = createServer((incoming, response) => void answer(incoming, response));
  await once(server.listen(socket), "listening");

  async function close(): Promise<void> {
    server.close().closeAllConnections();
    await once(server, "close");
  }

  return {
    env: { PATH: [bin, SYSTEM_PATH].join(delimiter), GH_CONFIG_DIR: folder, GH_TOKEN: "dummy" },
    requests,
    writes: () => requests.filter(isWrite),
    close,
    [Symbol.asyncDispose]: close,
  };
}

async function readRequest(incoming: IncomingMessage): Promise<GitHubRequest> {
  const { method = "GET", headers, url = "/" } = incoming;
  const { pathname: path, searchParams: search } = new URL(url, "https://api.github.com");
  const body = await text(incoming);
  const request = { method, path, search, headers, body };
  if (!path.endsWith("/graphql")) return request;
  const { query, variables } = JSON.parse(body) as NonNullable<GitHubRequest["graphql"]>;
  return { ...request, graphql: { query, variables: { ...variables } } };
}

function isWrite({ method, graphql }: GitHubRequest): boolean {
  return graphql ? /\bmutation\b/.test(graphql.query) : method !== "GET";
}
