import { useEffect, useState } from "preact/hooks";
import type { Route } from "../../server/route.ts";
import type { Api } from "../../server/routes.ts";
import { runAndReport } from "./errors.ts";

type BodyOf<Name extends keyof Api> = Api[Name] extends Route<infer Body> ? Body : never;
export type ReplyOf<Name extends keyof Api> = Awaited<ReturnType<Api[Name]["run"]>>;

export const OFFLINE = "The tutor's server has stopped. Start it again and use the new URL.";

export function fromAddress(name: "token" | "input"): string | undefined {
  return new URLSearchParams(location.hash.slice(1)).get(name) ?? undefined;
}

export const token = fromAddress("token") ?? "";

export function addressOf(input?: string): string {
  return `#${new URLSearchParams({ token, ...(input && { input }) }).toString()}`;
}

export async function call<Name extends keyof Api>(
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
    throw new Error(OFFLINE);
  });
  if (response.ok) return response;
  const { error } = (await response.json()) as { error: string };
  throw new Error(error);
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
