import { once } from "node:events";
import { request } from "node:http";
import { createRepository } from "@pugi/testkit/repository";
import { expect, test } from "vitest";
import { LIMITS } from "../../src/config/limits.ts";
import { apiRoutes } from "../../src/server/routes.ts";
import { startServer } from "../support.ts";

const { root } = createRepository({ a: "1\n" });
const EVERY_REQUEST = [...Object.keys(apiRoutes({ sources: {} })), "events", "quit"];

/** `fetch` would not let a test set Host, or send a path as it is written. */
async function statusOf(origin, path, headers = {}, method = "POST") {
  const [response] = await once(
    request(origin, { path, method, headers }).end(method === "POST" ? "{}" : ""),
    "response",
  );
  response.destroy();
  return response.statusCode;
}

test("every request for data needs this run's token, as a bearer token", async () => {
  const [{ origin, token }, other] = await Promise.all([startServer(root), startServer(root)]);
  expect(origin).toMatch(/^http:\/\/127\.0\.0\.1:/);
  for (const name of EVERY_REQUEST) {
    expect(await statusOf(origin, `/api/${name}?token=${token}`), name).toBe(401);
    expect(await statusOf(origin, `/api/${name}`, { authorization: `Bearer ${other.token}` })).toBe(
      401,
    );
  }
  expect(await statusOf(origin, "/api/project", { authorization: `Bearer ${token}` })).toBe(200);
});

test("another host name or origin is refused, even with the token", async () => {
  const { origin, token } = await startServer(root);
  const authorization = `Bearer ${token}`;
  for (const header of [
    { host: "other.test" },
    { origin: "https://other.test" },
    { origin: "null" },
  ]) {
    expect(await statusOf(origin, "/api/project", { authorization, ...header })).toBe(403);
    expect(await statusOf(origin, "/", header, "GET")).toBe(403);
  }
  expect(await statusOf(origin, "/api/project", { authorization, origin })).toBe(200);
});

test("the page is served under a strict policy, holds no token, and is all that is served", async () => {
  const { origin, token } = await startServer(root);
  const page = await fetch(origin);
  expect(page.headers.get("content-security-policy")).toMatch(
    /^default-src 'none'; script-src 'self' 'wasm-unsafe-eval'; style-src 'self'; connect-src 'self';/,
  );
  const html = await page.text();
  expect(html).toContain("main.js");
  expect(html).not.toContain(token);
  for (const path of ["/../bin.js", "/%2e%2e/bin.js", "/package.json", "/absent.js"]) {
    expect(await statusOf(origin, path, {}, "GET"), path).toBe(404);
  }
});

test("a request that is too large or malformed is refused with its reason", async () => {
  const { call } = await startServer(root);
  const renames = Array.from(
    { length: LIMITS.files + 1 },
    (_, index) => `diff --git a/f b/${index}\n`,
  );
  const oversized = { as: "code", text: "x".repeat(LIMITS.pasteBytes) };
  await expect(call("paste", oversized)).rejects.toThrow("more than 16 MB");
  await expect(call("open", { source: "x".repeat(LIMITS.requestBytes) })).rejects.toThrow(
    "more than 1 MB",
  );
  await expect(call("paste", { as: "patch", text: renames.join("") })).rejects.toThrow(
    "has 20,001 files, and the limit is 20,000",
  );
  await expect(call("input", { inputId: "../project" })).rejects.toThrow("inputId is not valid");
  await expect(call("constructor")).rejects.toThrow("no such request");
  expect(await call("history")).toHaveLength(1);
});
