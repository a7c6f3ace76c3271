import { join } from "node:path";
import { installProgram } from "@pugi/testkit/programs";
import { createRepository, writeFiles } from "@pugi/testkit/repository";
import { scratchFolder } from "@pugi/testkit/scratch";
import { execa } from "execa";
import { expect, test } from "vitest";
import { SMALL_PARTS, withParts } from "../test/models/parts.ts";
import {
  googleCredentials,
  NO_METADATA,
  startBedrock,
  startProxy,
} from "../test/models/servers.ts";
import { CLEAN } from "../test/replies.ts";
import { BIN, environment, model, report } from "./cli.ts";

const OLDEST_NODE = await installProgram("node");

function edited() {
  const repo = createRepository({ "a.ts": "a();\n" });
  repo.write({ "a.ts": "b();\n" });
  return repo;
}

async function onOldestNode(models, variables) {
  const words = ["--reviewers", "claude", "--model", `claude=${models}`, "--format", "json"];
  const env = environment({ ...NO_METADATA, ...variables });
  const options = { cwd: edited().root, env, extendEnv: false, reject: false };
  const { stdout, stderr } = await execa(OLDEST_NODE, [BIN, ...words], options);
  if (stdout === "") throw new Error(stderr);
  return JSON.parse(stdout);
}

test("the proxy variables are honoured on the oldest Node, NO_PROXY included", async () => {
  const proxy = await startProxy(model.url);
  const HTTP_PROXY = proxy.url.replace("//", "//me:secret@");
  expect((await onOldestNode("anthropic:m", { HTTP_PROXY, NO_PROXY: "127.0.0.1" })).verdict).toBe(
    "PASS",
  );
  expect(proxy.tunnels).toEqual([]);

  expect((await onOldestNode("anthropic:m", { HTTP_PROXY })).verdict).toBe("PASS");
  const to = new URL(model.url).host;
  expect(proxy.tunnels).toEqual([{ to, login: `Basic ${btoa("me:secret")}` }]);

  // The tunnel ends at a server that speaks no TLS, so it is only the route that can be checked.
  const ANTHROPIC_BASE_URL = `https://${to}`;
  await onOldestNode("anthropic:m", { https_proxy: new URL(proxy.url).host, ANTHROPIC_BASE_URL });
  expect(proxy.tunnels[1]).toEqual({ to });
});

test("the bundle reaches the clouds on the oldest Node", async () => {
  const bedrock = await startBedrock();
  const folder = scratchFolder();
  writeFiles(folder, {
    aws: "[work]\naws_access_key_id=DUMMY\naws_secret_access_key=dummy\n",
    subject: "dummy",
    login: await googleCredentials(join(folder, "subject")),
  });
  model.play(() => CLEAN);
  const { reviewers } = await onOldestNode("azure:a,bedrock:b,vertex:gemini-c,vertex:claude-d", {
    AZURE_OPENAI_API_KEY: "dummy",
    AZURE_OPENAI_ENDPOINT: model.url,
    AWS_PROFILE: "work",
    AWS_REGION: "eu-west-1",
    AWS_SHARED_CREDENTIALS_FILE: join(folder, "aws"),
    AWS_ENDPOINT_URL: bedrock.url,
    GOOGLE_APPLICATION_CREDENTIALS: join(folder, "login"),
    GOOGLE_CLOUD_PROJECT: "shop",
    GOOGLE_VERTEX_BASE_URL: model.url,
  });
  expect([reviewers[0].status, reviewers[0].problem]).toEqual(["ok", undefined]);
});

test("200 parts get through a limit of five requests in two seconds, with few wasted", async () => {
  const repo = withParts(200, { ".pugi/quad-review.json": JSON.stringify(SMALL_PARTS) });
  const accepted = [];
  model.play(() => {
    const waitMs = (accepted.at(-5) ?? 0) + 2000 - Date.now();
    if (waitMs > 0) {
      return { status: 429, headers: { "retry-after": `${Math.ceil(waitMs / 1000)}` } };
    }
    accepted.push(Date.now());
    return CLEAN;
  });

  expect((await report(repo, ["--reviewers", "claude"])).verdict).toBe("PASS");
  expect(accepted).toHaveLength(200);
  expect(model.requests.length).toBeLessThanOrEqual(240);
}, 300_000);
