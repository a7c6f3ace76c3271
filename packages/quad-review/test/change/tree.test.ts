import { symlinkSync } from "node:fs";
import { join } from "node:path";
import { testHost } from "@pugi/testkit/command";
import { createRepository } from "@pugi/testkit/repository";
import { describe, expect, test } from "vitest";
import { readSetup } from "../../src/change/setup.ts";
import { readRequest } from "../../src/request.ts";

const TOKEN = `ghp_${"wWPw5k4aXcaT4fNP0UcnZwJUVFk6LO0pINUx"}`;
const KEY_LINE = "MIIEowIBAAKCAQEAx4UbaDzY5xjW6hc9jwN0mX33XpTDVW9WqHp5AKaRbtAC3DqX";

const repo = createRepository({
  ".gitignore": "*.log\n",
  ".env": "PASSWORD=private\n",
  id_rsa: "private\n",
  "vendor/lib.js": "private\n",
  "src/a.ts": "base\n",
  "src/config.ts": `const token = "${TOKEN}";\n`,
  "src/pem.txt": `-----BEGIN RSA PRIVATE ${"KEY"}-----\n${KEY_LINE}\n-----END RSA PRIVATE KEY-----\n`,
  "image.png": new Uint8Array([0, 1, 2]),
});
repo.git("checkout", "-qb", "work");
repo.git("mv", "id_rsa", "moved.txt");
repo.commit("Commit", { "src/a.ts": "committed\n" });
repo.write({ "src/a.ts": "staged\n" });
repo.git("add", "src/a.ts");
repo.write({ "src/a.ts": "edited\n", "src/new.ts": "untracked\n", "debug.log": "private\n" });

async function open(flags, { root } = repo) {
  const host = testHost({ cwd: root, options: { ignore: ["vendor"] } });
  const { tree } = await readRequest(await readSetup({ flags, operands: [] }, host), flags, host);
  const call = (name, input) => tree.tools[name].run(input, { signal: host.signal });
  return { tree, call };
}

describe.each([
  ["a commit", { commit: "HEAD" }, "committed", ""],
  ["the index", { staged: true, base: "main" }, "staged", ""],
  ["the working tree", {}, "edited", "src/new.ts\n"],
])("the tools on %s", async (_, flags, content, untracked) => {
  const { tree, call } = await open(flags);

  test("see that version of the files", async () => {
    expect(await call("read", { path: "./src/a.ts" })).toBe(`1\t${content}`);
    expect(await call("read", { path: join(repo.root, "src/a.ts") })).toBe(`1\t${content}`);
    expect(await call("grep", { pattern: "^(base|committed|staged|edited)$" })).toBe(
      `src/a.ts:1: ${content}`,
    );
    expect(await call("find", { pattern: "*", path: "src/" })).toBe(
      `src/a.ts\nsrc/config.ts\n${untracked}src/pem.txt`,
    );
    expect(await tree.readText("src/a.ts")).toBe(`${content}\n`);
  });

  test("leave out secret, renamed secret and ignored files", async () => {
    expect(await call("grep", { pattern: "private" })).toBe("Nothing found.");
    expect(await call("ls", {})).toBe(".gitignore\nimage.png\nsrc/");
    expect(await tree.readText(".env")).toBeUndefined();
  });

  test("show nothing of an ignored file behind a link", { tags: "unix" }, async () => {
    const linked = createRepository({ "vendor/lib.js": "private\n" });
    symlinkSync("vendor/lib.js", linked.path("shortcut"));
    linked.git("checkout", "-qb", "work");
    linked.commit("Link");
    const tools = await open(flags, linked);
    expect(await tools.call("grep", { pattern: "private" })).toBe("Nothing found.");
    expect(await tools.call("ls", {})).toBe("shortcut");
  });

  test("redact a file before they cut it or match in it", async () => {
    expect(await call("read", { path: "src/config.ts" })).toBe('1\tconst token = "[REDACTED]";');
    expect(await call("read", { path: "src/pem.txt", offset: 2, limit: 1 })).toMatch(
      /^2\t\[REDACTED\]\n/,
    );
    expect(await call("grep", { pattern: TOKEN.slice(0, 8) })).toBe("Nothing found.");
  });

  test.each([
    [".env", "may hold secrets"],
    ["moved.txt", "may hold secrets"],
    ["vendor/lib.js", "ignored"],
    ["../elsewhere", "outside the repository"],
    ["gone.ts", "does not exist"],
    ["src", "not a file"],
    ["image.png", "binary"],
  ])("refuse to read %s", async (path, reason) => {
    await expect(call("read", { path })).rejects.toThrow(reason);
  });
});

test("a partial clone fetches the files that are looked up", async () => {
  const origin = createRepository({ "a.ts": "a\n", "old.ts": "old\n" });
  origin.git("config", "uploadpack.allowFilter", "true");
  const commit = origin.commit("Edit", { "a.ts": "b\n" });
  origin.commit("Remove", { "old.ts": null });
  const { call } = await open({ commit }, origin.clone("--filter=blob:none"));
  expect(await call("grep", { pattern: "old" })).toBe("old.ts:1: old");
});
