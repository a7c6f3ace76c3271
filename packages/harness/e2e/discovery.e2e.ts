import { once } from "node:events";
import { readFileSync, rmSync } from "node:fs";
import { createServer } from "node:http";
import { join } from "node:path";
import { writeFiles } from "@pugi/testkit/repository";
import { expect, onTestFinished, test } from "vitest";
import { setUp, signal, updateJson } from "./setup.ts";

test.each([
  ["pi", "mock/m1", "mock/think", ["off", "minimal", "low", "medium", "high"]],
  ["claude", "default", "sonnet", ["low", "medium", "high", "xhigh", "max"]],
  ["codex", "gpt-6.3-astra", "gpt-6.3-astra", ["low", "medium", "high", "xhigh", "max"]],
])("%s lists its models without calling one", async (name, first, id, efforts) => {
  const { runner, model, processes } = await setUp(name);
  const models = await runner.models(signal);
  expect(models[0].id).toBe(first);
  expect(models).toContainEqual({ id, label: expect.any(String), efforts });
  expect(model.requests).toEqual([]);
  await expect.poll(processes, { timeout: 10_000 }).toEqual([]);
});

test.each([
  ["pi", ".pi/agent/models.json"],
  ["claude", ".claude/settings.json"],
  ["codex", ".codex/config.toml"],
])("%s says when it is logged out", async (name, login) => {
  const { runner, env } = await setUp(name);
  rmSync(join(env.HOME, login));
  if (name === "claude") env.ANTHROPIC_API_KEY = "a key that it must not get";
  expect(await runner.discover(signal)).toMatchObject({
    reason: expect.stringContaining("not logged in"),
  });
});

test("Pi gets the variable that a provider's key is in", async () => {
  const { model, env, ask } = await setUp("pi");
  const api = "openai-completions";
  const mock = { baseUrl: `${model.url}/v1`, api, apiKey: "$HOUSE", models: [{ id: "think" }] };
  updateJson(join(env.PI_CODING_AGENT_DIR, "models.json"), { providers: { mock } });
  env.HOUSE = "from-the-environment";
  await ask("Hello");
  expect(model.requests[0].key).toBe("from-the-environment");
});

test("Claude Code keeps the model and the gateway's headers that the user exported", async () => {
  const { model, env, runner } = await setUp("claude");
  Object.assign(env, { ANTHROPIC_MODEL: "corp-sonnet", ANTHROPIC_CUSTOM_HEADERS: "X-Team: shop" });
  const child = await runner.start({ model: "default", instructions: "Ours" });
  await child.ask("Hello", { signal }).finally(() => child.close());
  expect(model.requests).toMatchObject([{ model: "corp-sonnet", headers: { "x-team": "shop" } }]);
});

test("Claude Code uses the stored subscription, not the API key in the environment", async () => {
  const { model, env, ask } = await setUp("claude");
  const variables = {
    ANTHROPIC_BASE_URL: model.url,
    CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC: "1",
  };
  const claudeAiOauth = {
    accessToken: "subscription-token",
    expiresAt: Date.now() + 86_400_000,
    scopes: ["user:inference"],
  };
  writeFiles(env.CLAUDE_CONFIG_DIR, {
    "settings.json": JSON.stringify({ env: variables }),
    ".credentials.json": JSON.stringify({ claudeAiOauth }),
  });
  env.ANTHROPIC_API_KEY = "billed-by-the-token";
  await ask("Hello");
  expect(model.requests[0].key).toBe("subscription-token");
});

test("a login that Codex renews is renewed in the user's own folder", async () => {
  const { model, env, ask } = await setUp("codex");
  const jwt = (claims) => `e30.${Buffer.from(JSON.stringify(claims)).toString("base64url")}.e30`;
  const renewed = { access_token: jwt({ exp: 4e9 }), refresh_token: "renewed" };
  const issuer = createServer((_request, response) => response.end(JSON.stringify(renewed)));
  await once(issuer.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => void issuer.close());

  const tokens = {
    id_token: jwt({}),
    access_token: jwt({ exp: 1 }),
    refresh_token: "first",
    account_id: "a",
  };
  // A child gets the variables that the settings name.
  env.CODEX_REFRESH_TOKEN_URL_OVERRIDE = `http://127.0.0.1:${issuer.address().port}`;
  writeFiles(env.CODEX_HOME, {
    "auth.json": JSON.stringify({ tokens, last_refresh: "2020-01-01T00:00:00Z" }),
    "config.toml": `model_provider = "mock"
      chatgpt_base_url = "${model.url}"
      [model_providers.mock]
      name = "CODEX_REFRESH_TOKEN_URL_OVERRIDE"
      base_url = "${model.url}/v1"
      requires_openai_auth = true`,
  });

  await ask("Hello");
  expect(model.requests[0].key).toBe(renewed.access_token);
  const stored = JSON.parse(readFileSync(join(env.CODEX_HOME, "auth.json"), "utf8"));
  expect(stored.tokens).toMatchObject(renewed);
});

test("Claude Code gives up on a refused login before its ten retries", async () => {
  const { model, env, ask } = await setUp("claude", () => ({ status: 401 }));
  const path = join(env.CLAUDE_CONFIG_DIR, "settings.json");
  const variables = JSON.parse(readFileSync(path, "utf8")).env;
  updateJson(path, { env: { ...variables, CLAUDE_CODE_MAX_RETRIES: undefined } });
  await expect(ask("Hello")).rejects.toThrow("its login was refused");
  expect(model.requests.length).toBeLessThan(10);
});
