export const CLEAN = '{"findings":[]}';

export function finding(severity, more = {}) {
  const found = { severity, file: "a.ts", line: 2, title: "Division by zero", ...more };
  return JSON.stringify({ findings: [found] });
}

export function seatOf({ api, system, user }) {
  if (isCrossCheck({ user })) return "check";
  if (system.includes("Historical Lens")) return "lens";
  return { chat: "ensemble", gemini: "gemini", anthropic: "claude" }[api];
}

/** A script from each seat's reply. A seat that is left out finds nothing, and `check` confirms. */
export function bySeat(replies) {
  return (request) => {
    const confirm = () => checks(request, { verdict: "confirmed" });
    const reply = { check: confirm, ...replies }[seatOf(request)] ?? CLEAN;
    return typeof reply === "function" ? reply(request) : reply;
  };
}

export function keysFor(url) {
  return {
    ANTHROPIC_API_KEY: "anthropic-dummy",
    ANTHROPIC_BASE_URL: url,
    GEMINI_API_KEY: "gemini-dummy",
    GOOGLE_GEMINI_BASE_URL: url,
    PUGI_API_KEY: "gateway-dummy",
    PUGI_BASE_URL: `${url}/v1`,
  };
}

export function httpError(status, message = "scripted") {
  return {
    status,
    headers: { "retry-after-ms": "1" },
    body: { error: { type: "error", message } },
  };
}

export function isCrossCheck({ user }) {
  return user.includes("BEGIN CLAIMS");
}

export function claimsIn({ user }) {
  const [, lines] = /BEGIN CLAIMS \w+\n(.*?)\nEND CLAIMS/s.exec(user);
  return lines.split("\n").map((line) => JSON.parse(line));
}

/** The same answer to each claim of a cross-check. */
export function checks(request, answer) {
  return JSON.stringify({ checks: claimsIn(request).map(({ id }) => ({ id, ...answer })) });
}
