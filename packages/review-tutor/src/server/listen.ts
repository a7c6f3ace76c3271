import { randomBytes } from "node:crypto";
import { once } from "node:events";
import type { IncomingMessage, ServerResponse } from "node:http";
import type { AddressInfo } from "node:net";
import { extname } from "node:path";
import { explain, UserError } from "@pugi/toolkit/errors";
import { readPageFile } from "#page-files";
import type { ServerEvent } from "../teach/jobs.ts";
import { checkOrigin, checkToken, HttpError, readJsonBody, SAFETY_HEADERS } from "./access.ts";
import type { EventStream } from "./events.ts";
import type { Route } from "./route.ts";
import { Ticket } from "./ticket.ts";

// An import of node:http also loads its WebSocket client, which is a tenth of a launch.
const { createServer } = process.getBuiltinModule("node:http");

export interface Addresses {
  /** Holds the token, after the `#`, where a browser sends it nowhere. */
  url: string;
  /** Leads to `url` once. This is the one that may stand on a command line. */
  ticketUrl: string;
}

export interface Server extends Addresses {
  stopped: Promise<unknown>;
  stop(): Promise<void>;
  stopWhenIdle(minutes: number): void;
}

interface Service {
  routes: Record<string, Route>;
  events: EventStream;
  /** The first event that a page gets. */
  greeting(): ServerEvent;
  /** What the page opens with. */
  inputId?: string;
  onStop(): Promise<void>;
}

const PAGE_FILE = /^\/([\w-]+\.(html|js|css|wasm))$/;
const CONTENT_TYPES: Record<string, string> = {
  ".html": "text/html; charset=utf-8",
  ".js": "text/javascript; charset=utf-8",
  ".css": "text/css; charset=utf-8",
  ".wasm": "application/wasm",
};

export async function listen(service: Service): Promise<Server> {
  // 128 bits, and short enough for the URL to fit on one line of a terminal.
  const token = randomBytes(16).toString("base64url");
  const fragment = new URLSearchParams({
    token,
    ...(service.inputId && { input: service.inputId }),
  });
  const page = `/#${fragment.toString()}`;
  const ticket = new Ticket();
  const server = createServer((request, response) => {
    for (const [name, value] of Object.entries(SAFETY_HEADERS)) response.setHeader(name, value);
    answer(request, response).catch((error: unknown) => {
      request.resume();
      sendJson(response, statusOf(error), { error: explain(error) });
    });
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  const stopped = once(server, "close");
  let stopping: Promise<void> | undefined;
  let idleTimer: NodeJS.Timeout | undefined;

  async function answer(request: IncomingMessage, response: ServerResponse): Promise<void> {
    checkOrigin(request);
    const path = request.url ?? "/";
    if (request.method === "GET" && path.startsWith("/open/")) {
      // With no token, the page says what to do.
      const location = (await ticket.redeem(request)) ? page : "/";
      return void response.writeHead(303, { location }).end();
    }
    if (request.method === "GET" && !path.startsWith("/api/")) return sendPageFile(path, response);

    checkToken(request, token);
    const name = request.method === "POST" ? path.slice("/api/".length) : "";
    if (name === "events") return service.events.connect(response, service.greeting());
    if (name === "quit") {
      response.once("close", () => void stop());
      return sendJson(response, 200, {});
    }
    const route = Object.hasOwn(service.routes, name) ? service.routes[name] : undefined;
    if (!route) throw new HttpError(404, "There is no such request.");
    return sendJson(response, 200, await route.run(await readJsonBody(request, route.maxBytes)));
  }

  async function close(): Promise<void> {
    server.close();
    await service.onStop();
    server.closeAllConnections();
    await stopped;
    clearTimeout(idleTimer);
  }

  function stop(): Promise<void> {
    return (stopping ??= close());
  }

  function stopWhenIdle(minutes: number): void {
    service.events.onChange = () => {
      clearTimeout(idleTimer);
      if (service.events.hasPages) return;
      idleTimer = setTimeout(() => void stop(), minutes * 60_000).unref();
    };
    service.events.onChange();
  }

  const origin = `http://127.0.0.1:${(server.address() as AddressInfo).port}`;
  return { url: origin + page, ticketUrl: origin + ticket.path, stopped, stop, stopWhenIdle };
}

async function sendPageFile(path: string, response: ServerResponse): Promise<void> {
  const name = path === "/" ? "index.html" : PAGE_FILE.exec(path)?.[1];
  const content = name && (await readPageFile(name));
  if (!content) throw new HttpError(404, "There is no such file.");
  response.writeHead(200, { "content-type": CONTENT_TYPES[extname(name)] }).end(content);
}

function sendJson(response: ServerResponse, status: number, value: unknown): void {
  response.writeHead(status, { "content-type": "application/json" });
  response.end(JSON.stringify(value ?? null));
}

function statusOf(error: unknown): number {
  if (error instanceof HttpError) return error.status;
  return error instanceof UserError ? 422 : 500;
}
