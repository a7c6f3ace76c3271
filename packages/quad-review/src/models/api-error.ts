import { messageOf, UserError } from "@pugi/toolkit/errors";
import { truncate } from "@pugi/toolkit/text/format";
import { APICallError, StreamProviderError } from "ai";
import { CONTEXT_ADVICE } from "./context-check.ts";
import { ModelFailure, TooLong, UnusableReply } from "./failure.ts";
import { type Endpoint, readVariable } from "./providers.ts";

/** The parts of a request that it can do without. */
export type Feature = "tools" | "schema" | "outputCap";

export interface Diagnosis {
  failure: Error;
  /**
   * `busy` is tried again until the deadline and `passing` a few times, and `crowded` with no other
   * request beside it. `request` is a fault of this request alone, and `lasting` would meet them all.
   */
  kind: "busy" | "passing" | "crowded" | "request" | "lasting";
  /** The wait that the server asked for. */
  waitMs?: number;
  /** What the server may have objected to. */
  suspects: Feature[];
}

const MAX_MESSAGE_LENGTH = 300;
/** A shorter key is a placeholder for a local server, and may be part of any word. */
const MIN_SECRET_LENGTH = 8;

const BUSY = /overloaded|rate.?limit|throttl|resource.?exhausted|server busy|loading model/i;
const NO_FREE_QUOTA = /\blimit: 0\b/;
const NO_CREDIT = /insufficient.?(?:quota|credits|balance)|credit balance/i;
const BAD_KEY = /api.?key.(?:is.)?(?:not valid|invalid|expired)/i;
const TOO_LONG =
  /context.?(?:length|size|window)|(?:prompt|input) is too long|input token count|request too large/i;
const ABOUT_TOOLS = /\btool|function.?call/i;
const ABOUT_OUTPUT_CAP = /max_?(?:output_?)?tokens|maximum tokens/i;

/** Says what went wrong with a request, and whether sending it again can help. */
export function diagnose(error: unknown, endpoint: Endpoint): Diagnosis {
  const http = APICallError.isInstance(error) ? error : undefined;
  const inStream = StreamProviderError.isInstance(error) ? error : undefined;
  const status = http?.statusCode;
  const details = `${messageOf(error)} ${http?.responseBody ?? inStream?.type ?? ""}`;
  const summary = summarize(error, endpoint);
  const message = status === undefined || status === 200 ? summary : `HTTP ${status} (${summary})`;
  const waitMs = waitIn(http?.responseHeaders ?? {}, details);

  function verdict(kind: Diagnosis["kind"], failure: Error): Diagnosis {
    const suspects: Feature[] = [];
    const isRefusal = status !== undefined && status >= 400 && kind !== "busy";
    if (isRefusal && !(failure instanceof TooLong) && ABOUT_TOOLS.test(details)) {
      suspects.push("tools");
    }
    if (isRefusal && ABOUT_OUTPUT_CAP.test(details)) suspects.push("outputCap");
    // Servers refuse a schema in too many words to list.
    if (isRefusal && kind === "request") suspects.push("schema");
    return { kind, failure, waitMs, suspects };
  }
  const lasting = (advice: string) => verdict("lasting", new ModelFailure(message, advice));

  if (NO_FREE_QUOTA.test(details)) {
    return lasting(
      "This key's quota for the model is 0. Turn on billing, or choose a model of the free tier, such as google:gemini-flash-latest.",
    );
  }
  if (status === 402 || NO_CREDIT.test(details)) return lasting("Add credit to the account.");
  if (status === 401 || status === 403 || BAD_KEY.test(details)) {
    const credentials = endpoint.key ? endpoint.keyVariable : "your credentials";
    return lasting(`Check ${credentials}, and that the account may use this model.`);
  }
  if (status === 404) return lasting(`Check the model's id, and ${endpoint.urlVariable}.`);
  if (status === 413 || TOO_LONG.test(details)) {
    // llama.cpp shares one context among its requests. One that is too long by itself gets a 400.
    const isCrowded = status === 500 || inStream !== undefined;
    return verdict(isCrowded ? "crowded" : "request", new TooLong(message, CONTEXT_ADVICE));
  }
  if (status === 429 || status === 529 || inStream?.statusCode === 429 || BUSY.test(details)) {
    return verdict("busy", new ModelFailure(message));
  }
  if (status !== undefined && status >= 400) {
    if (http?.isRetryable) return verdict("passing", new ModelFailure(message));
    const advice = "The server refuses this request. Follow its message, or choose another model.";
    return verdict("request", new ModelFailure(message, advice));
  }
  if (http && status === undefined) {
    const advice = connectionAdvice(error, endpoint);
    return verdict("passing", new ModelFailure(message, advice));
  }
  if (error instanceof UserError) return lasting(error.next);
  return verdict("request", new UnusableReply(`it broke off (${summary})`));
}

/** Nothing for a connection that was dropped or timed out, which may work the next time. */
function connectionAdvice(error: unknown, { url, urlVariable }: Endpoint): string | undefined {
  const cause = causesOf(error).join(" ");
  if (/certificate|self.signed/i.test(cause)) {
    return "Set NODE_EXTRA_CA_CERTS to the certificate of the server or the proxy.";
  }
  if (/redirect/i.test(cause)) return `Set ${urlVariable} to the address that it redirects to.`;
  if (!/ECONNREFUSED|ENOTFOUND|EAI_AGAIN|proxy|tunnel|bad port|SSL/i.test(cause)) return undefined;
  return readVariable("HTTPS_PROXY", "https_proxy", "HTTP_PROXY", "http_proxy")
    ? `Check that the proxy in HTTPS_PROXY or HTTP_PROXY reaches ${url}, or list its host in NO_PROXY.`
    : `Check that a server answers at ${url} (${urlVariable}), or set HTTPS_PROXY if you need a proxy.`;
}

function causesOf(error: unknown): string[] {
  if (!(error instanceof Error)) return [];
  const code = "code" in error ? String(error.code) : "";
  return [error.message || code, ...causesOf(error.cause)];
}

function summarize(error: unknown, { key, query, headers }: Endpoint): string {
  const secrets = [key ?? "", ...Object.values(headers), ...query.map(([, value]) => value)];
  // A body in a shape that the SDK does not know leaves it with the bare status text.
  const body = APICallError.isInstance(error) && !error.data ? error.responseBody : undefined;
  const said = error instanceof Object && "message" in error ? error.message : error;
  const isBareFetchError = messageOf(error).endsWith("fetch failed");
  const inBody = /"(?:message|error|detail)":\s*"((?:[^"\\]|\\.)+)"/.exec(body ?? "")?.[1] ?? body;
  let text = inBody || (isBareFetchError ? causesOf(error).join(": ") : String(said));
  for (const secret of secrets.filter(({ length }) => length >= MIN_SECRET_LENGTH)) {
    text = text.replaceAll(secret, "[REDACTED]");
  }
  return truncate(text.replace(/\s+/g, " ").trim(), MAX_MESSAGE_LENGTH);
}

/** Gemini gives its wait in the body, and OpenAI in its message too. */
function waitIn(headers: Record<string, string>, details: string): number | undefined {
  const after = headers["retry-after"] ?? "";
  const [, amount, unit] =
    /(?:retry in|try again in|"retryDelay":)\s*"?([\d.]+)\s?(ms|s)/i.exec(details) ?? [];
  const waits = [
    Number.parseFloat(headers["retry-after-ms"] ?? ""),
    /^[\d.]+$/.test(after) ? Number(after) * 1000 : Date.parse(after) - Date.now(),
    Number(amount) * (unit === "ms" ? 1 : 1000),
  ];
  return waits.find((wait) => wait >= 0);
}
