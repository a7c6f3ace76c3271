import { useEffect, useState } from "preact/hooks";
import type { Route } from "../../server/route.ts";
import type { Api } from "../../server/routes.ts";
import { notice, RequestError, runAndReport } from "./notice.ts";

export type RequestName = keyof Api;
export type BodyOf<Name extends RequestName> = Api[Name] extends Route<infer Body> ? Body : never;
type ReplyOf<Name extends RequestName> = Awaited<ReturnType<Api[Name]["run"]>>;

export const OFFLINE = "The tutor's server has stopped. Start it again and use the new URL.";

export function fromAddress(name: "token" | "input"): string | undefined {
  return new URLSearchParams(location.hash.slice(1)).get(name) ?? undefined;
}

export const token = fromAddress("token") ?? "";

export function addressOf(input?: string): string {
  return `#${new URLSearchParams({ token, ...(input && { input }) }).toString()}`;
}

export async function call<Name extends RequestName>(
  name: Name,
  body: BodyOf<Name>,
  init?: RequestInit,
): Promise<ReplyOf<Name>> {
  const response = await post(name, { body: JSON.stringify(body), ...init });
  return (await response.json()) as ReplyOf<Name>;
}

export async function post(name: string, init?: RequestInit): Promise<Response> {
  const headers = { authorization: `Bearer ${token}` };
  const response = await fetch(`/api/${name}`, { method: "POST", headers, ...init }).catch(() => {
    throw new RequestError(name, OFFLINE);
  });
  if (response.ok) {
    if (notice.peek()?.request === name) notice.value = undefined;
    return response;
  }
  const { error } = (await response.json()) as { error: string };
  throw new RequestError(name, error);
}

/** What the server answers, asked again whenever one of `triggers` changes. */
export function useReply<Reply>(
  request: () => Promise<Reply>,
  triggers: unknown[] = [],
): Reply | undefined {
  const [reply, setReply] = useState<Reply>();
  useEffect(() => runAndReport(request().then(setReply)), triggers);
  return reply;
}
