import { join } from "node:path";
import { writeFiles } from "@pugi/testkit/repository";
import { scratchFolder } from "@pugi/testkit/scratch";
import { beforeEach, expect, test, vi } from "vitest";
import { CLEAN, finding, httpError } from "../replies.ts";
import { editedRepository, gate, model, setEnv } from "../scene.ts";
import { googleCredentials, NO_METADATA, startBedrock } from "./servers.ts";

beforeEach(() => {
  setEnv(NO_METADATA);
  model.play(() => CLEAN);
});

const on = (name) =>
  gate(editedRepository(), ["--reviewers", "claude", "--model", `claude=${name}`]);

test("an OpenAI-compatible server gets no output cap, and keeps its query and extra headers", async () => {
  setEnv({
    OPENAI_API_KEY: "openai-dummy",
    OPENAI_BASE_URL: `${model.url}/v1/?tenant=a%20b`,
    OPENAI_CUSTOM_HEADERS: "X-Team: gate\r\nX-Route: eu:1\n",
  });
  expect((await on("openai:gpt-6-sol")).verdict).toBe("PASS");
  expect(model.requests).toMatchObject([
    {
      url: "/v1/chat/completions?tenant=a+b",
      key: "openai-dummy",
      headers: { "x-team": "gate", "x-route": "eu:1" },
    },
  ]);
  expect(model.requests[0].raw).not.toMatch(/"max_\w*tokens"/);
});

test("OpenAI itself is asked through its Responses API, and told to store nothing", async () => {
  const realFetch = fetch;
  vi.stubGlobal("fetch", (url, init) => realFetch(model.url + new URL(url).pathname, init));
  setEnv({ OPENAI_API_KEY: "openai-dummy" });
  model.play(() =>
    model.requests.length === 1 ? { text: CLEAN, finish: "max_output_tokens" } : finding("P1"),
  );
  const { verdict } = await on("openai:gpt-6-sol").finally(() => vi.unstubAllGlobals());

  expect(verdict).toBe("WARN");
  expect(model.requests).toMatchObject([{ api: "responses", body: { store: false } }, {}]);
});

test("an Anthropic token is sent as a bearer token, and a refused cap is lowered", async () => {
  setEnv({ ANTHROPIC_API_KEY: "", ANTHROPIC_AUTH_TOKEN: "token-dummy" });
  model.play(({ body }) =>
    body.max_tokens > 8192 ? httpError(400, "max_tokens: 32000 > 8192") : CLEAN,
  );
  expect((await on("anthropic:claude-old")).verdict).toBe("PASS");
  expect(model.requests[1].headers).toMatchObject({ authorization: "Bearer token-dummy" });
});

test.each([
  ["", {}, "/openai/v1/chat/completions"],
  ["/openai/v1/", {}, "/openai/v1/chat/completions"],
  [
    "/",
    { OPENAI_API_VERSION: "2024-10-21" },
    "/openai/deployments/mine/chat/completions?api-version=2024-10-21",
  ],
  [
    "/openai/deployments/other/chat/completions?api-version=2025-01-01",
    {},
    "/openai/deployments/other/chat/completions?api-version=2025-01-01",
  ],
])("Azure at %j with %j is asked at %s", async (path, more, url) => {
  setEnv({ AZURE_OPENAI_API_KEY: "azure-dummy", AZURE_OPENAI_ENDPOINT: model.url + path, ...more });
  expect((await on("azure:mine")).verdict).toBe("PASS");
  expect(model.requests).toMatchObject([{ url, headers: { "api-key": "azure-dummy" } }]);
});

test.each([
  [{ AWS_BEARER_TOKEN_BEDROCK: "bedrock-dummy" }, /^Bearer bedrock-dummy$/],
  [
    { AWS_ACCESS_KEY_ID: "FROMENV", AWS_SECRET_ACCESS_KEY: "dummy" },
    /FROMENV\/\d+\/eu-west-1\/bedrock/,
  ],
  [{ AWS_PROFILE: "work" }, /FROMFILE\/\d+\/eu-west-1\/bedrock/],
])("Bedrock is reached with %j", async (credentials, authorization) => {
  const bedrock = await startBedrock();
  const folder = scratchFolder();
  writeFiles(folder, { aws: "[work]\naws_access_key_id=FROMFILE\naws_secret_access_key=dummy\n" });
  setEnv({
    ...credentials,
    AWS_DEFAULT_REGION: "eu-west-1",
    AWS_ENDPOINT_URL_BEDROCK_RUNTIME: bedrock.url,
    AWS_SHARED_CREDENTIALS_FILE: join(folder, "aws"),
  });
  const { verdict, cost } = await on("bedrock:eu.anthropic.claude-sonnet-5-6-v1:0");

  expect([verdict, cost.isPartial]).toEqual(["PASS", false]);
  expect(bedrock.requests).toMatchObject([
    {
      url: "/model/eu.anthropic.claude-sonnet-5-6-v1%3A0/converse-stream",
      headers: { authorization: expect.stringMatching(authorization) },
    },
  ]);
});

test("Vertex is reached with a key, and with credentials for Gemini and Claude", async () => {
  setEnv({ GOOGLE_VERTEX_BASE_URL: model.url, GOOGLE_VERTEX_API_KEY: "vertex-dummy" });
  expect((await on("vertex:gemini-x")).verdict).toBe("PASS");

  const folder = scratchFolder();
  writeFiles(folder, { subject: "dummy", login: await googleCredentials(join(folder, "subject")) });
  setEnv({
    GOOGLE_VERTEX_API_KEY: "",
    GOOGLE_APPLICATION_CREDENTIALS: join(folder, "login"),
    GOOGLE_CLOUD_PROJECT: "shop",
    GOOGLE_CLOUD_LOCATION: "us-east5",
  });
  expect((await on("vertex:gemini-y")).verdict).toBe("PASS");
  expect((await on("vertex:claude-z")).verdict).toBe("PASS");

  const project = "/v1/projects/shop/locations/us-east5/publishers";
  expect(model.requests.map(({ key, url }) => `${key} ${url}`)).toEqual([
    "vertex-dummy /v1/publishers/google/models/gemini-x:streamGenerateContent?alt=sse",
    `vertex-token ${project}/google/models/gemini-y:streamGenerateContent?alt=sse`,
    `vertex-token ${project}/anthropic/models/claude-z:streamRawPredict`,
  ]);
});

test("credentials that cannot be read are named as the fault", async () => {
  setEnv({
    GOOGLE_VERTEX_BASE_URL: model.url,
    GOOGLE_APPLICATION_CREDENTIALS: join(scratchFolder(), "missing.json"),
    GOOGLE_CLOUD_PROJECT: "shop",
  });
  expect((await on("vertex:gemini-y")).reviewers).toMatchObject([
    {
      problem: expect.stringContaining("missing.json"),
      advice: expect.stringContaining("credentials"),
    },
  ]);
});

test.each([
  ["openai:m", {}, "set OPENAI_API_KEY"],
  ["azure:m", {}, "set AZURE_OPENAI_API_KEY and AZURE_OPENAI_ENDPOINT"],
  ["bedrock:m", { AWS_PROFILE: "work" }, "set AWS_REGION"],
  ["vertex:m", {}, "set GOOGLE_APPLICATION_CREDENTIALS and GOOGLE_CLOUD_PROJECT"],
  [
    "gateway:m",
    { PUGI_CUSTOM_HEADERS: "no colon" },
    'set PUGI_CUSTOM_HEADERS to lines of "Name: value"',
  ],
])("%s with %j says: %s", async (name, variables, problem) => {
  setEnv(variables);
  expect((await on(name)).reviewers).toMatchObject([{ status: "unavailable", problem }]);
});

test.each(["eos", "eos_token", "STOP", "end_turn", "stop_sequence", "COMPLETE"])(
  "%s is a normal end",
  async (finish) => {
    model.play(() => ({ text: CLEAN, finish }));
    expect([(await on("gateway:m")).verdict, model.requests.length]).toEqual(["PASS", 1]);
  },
);

test.each(["error", "abort", "tool_calls", "model_length", "insufficient_system_resource"])(
  "%s is not",
  async (finish) => {
    model.play(() => ({ text: CLEAN, finish }));
    expect((await on("gateway:m")).verdict).toBe("INCOMPLETE");
  },
);

const FREE_TIER = `${"You exceeded your current quota. ".repeat(12)}* Quota exceeded for metric: generate_content_free_tier_requests, limit: 0, model: gemini-pro. Please retry in 5s.`;

test.each([
  [httpError(400, "Unsupported value"), "choose another model"],
  [httpError(401), "Check PUGI_API_KEY"],
  [httpError(404), "Check the model's id, and PUGI_BASE_URL"],
  [httpError(402), "Add credit"],
  [
    { status: 429, body: { error: { message: "Quota", code: "insufficient_quota" } } },
    "Add credit",
  ],
  [httpError(429, FREE_TIER), "google:gemini-flash-latest"],
  [httpError(400, "request (9000 tokens) exceeds the available context size"), "--ctx-size"],
  [{ status: 429, headers: { "retry-after": "7200" } }, "wait of 7200 s"],
])("%j is sent once, and the advice is to change something", async (reply, advice) => {
  model.play(() => reply);
  const { gaps } = await on("gateway:m");
  expect([gaps, model.requests.length]).toEqual([[expect.stringContaining(advice)], 1]);
  expect(gaps[0]).not.toContain("Run again:");
});

test("a fault that may pass gets the advice to run again", async () => {
  model.play(() => httpError(502));
  expect((await on("gateway:m")).gaps).toEqual([expect.stringContaining("Run again")]);
});

test("a placeholder key leaves an error readable", async () => {
  setEnv({ PUGI_API_KEY: "x" });
  model.play(() => httpError(400, "maximum context exceeded"));
  expect((await on("gateway:m")).reviewers[0].problem).toBe("HTTP 400 (maximum context exceeded)");
});
