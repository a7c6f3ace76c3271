import { startGitHub } from "@pugi/testkit/github";
import { scratchFolder } from "@pugi/testkit/scratch";
import { afterEach, expect, onTestFinished, test, vi } from "vitest";
import { gh } from "../src/github/gh.ts";

const context = { root: scratchFolder() };
afterEach(() => vi.unstubAllEnvs());

async function useGitHub(handler) {
  const github = await startGitHub(handler);
  onTestFinished(() => github.close());
  for (const [name, value] of Object.entries(github.env)) vi.stubEnv(name, value);
  return github;
}

test("returns a reply intact, whatever the terminal settings and its escapes", async () => {
  await useGitHub(({ path }) => ({ body: path === "/json" ? { a: 1 } : "\x1b[31mred\r\n" }));
  vi.stubEnv("CLICOLOR_FORCE", "1");
  expect(await gh(context, ["api", "json"])).toBe('{"a":1}');
  expect(await gh(context, ["api", "text"])).toBe("\x1b[31mred\r\n");
});

test("keeps partial GraphQL data on a failure", async () => {
  const body = { data: { a: 1 }, errors: [{ message: "Too heavy" }] };
  const github = await useGitHub(() => ({ body }));
  const input = JSON.stringify({ query: "query { a }", variables: { n: 1 } });
  await expect(gh(context, ["api", "graphql", "--input", "-"], { input })).rejects.toMatchObject({
    fault: "failed",
    message: expect.stringContaining("Too heavy"),
    stdout: JSON.stringify(body),
  });
  expect(github.requests[0].graphql).toEqual({ query: "query { a }", variables: { n: 1 } });
  expect(github.writes()).toEqual([]);
});

test("the fake notices REST writes and mutations", async () => {
  const github = await useGitHub(() => ({ body: {} }));
  await gh(context, ["api", "thing", "-f", "a=1"]);
  await gh(context, ["api", "graphql", "-f", "query=mutation { a }"]);
  expect(github.writes()).toHaveLength(2);
});

test("tells a rejected token, no token and no gh apart from other faults", async () => {
  await useGitHub(() => ({ status: 401, body: { message: "Bad credentials" } }));
  await expect(gh(context, ["api", "user"])).rejects.toMatchObject({ fault: "not-logged-in" });
  vi.stubEnv("GH_TOKEN", undefined);
  await expect(gh(context, ["api", "user"])).rejects.toMatchObject({ fault: "not-logged-in" });
  vi.stubEnv("PATH", scratchFolder());
  await expect(gh(context, ["api", "user"])).rejects.toMatchObject({ fault: "not-installed" });
});

test("gives up at the deadline", async () => {
  await useGitHub(() => new Promise(() => {}));
  const slow = gh(context, ["api", "user"], { timeoutMs: 200 });
  await expect(slow).rejects.toMatchObject({ fault: "timeout" });
});

test("logged out, nothing is sent to github.com, even where another server is the default", async () => {
  const github = await useGitHub(() => ({ body: {} }));
  vi.stubEnv("GH_HOST", "github.example");
  await gh({ ...context, host: "github.com" }, ["api", "user"]);
  vi.stubEnv("GH_TOKEN", undefined);
  const loggedOut = gh({ ...context, host: "github.com" }, ["api", "user"]);

  await expect(loggedOut).rejects.toMatchObject({ fault: "not-logged-in" });
  expect(github.requests.map(({ headers }) => headers.host)).toEqual(["api.github.com"]);
});

test("an enterprise's token goes to no other server", async () => {
  const github = await useGitHub(() => ({ body: {} }));
  vi.stubEnv("GH_HOST", "one.example");
  vi.stubEnv("GH_ENTERPRISE_TOKEN", "of-one");
  for (const host of ["one.example", "two.example"]) {
    await gh({ ...context, host }, ["api", "user"]).catch(() => {});
  }
  const authorised = github.requests.filter(({ headers }) => headers.authorization);
  expect(authorised.map(({ headers }) => [headers.host, headers.authorization])).toEqual([
    ["one.example", "token of-one"],
  ]);
});
