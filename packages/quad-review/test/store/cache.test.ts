import { readdirSync, readFileSync, rmSync, utimesSync, writeFileSync } from "node:fs";
import { runCommand } from "@pugi/testkit/command";
import { pugiHome } from "@pugi/toolkit/storage/home";
import { expect, test } from "vitest";
import { plugin } from "../../src/plugin.ts";
import { toEntry } from "../../src/store/cache.ts";
import { bySeat, CLEAN, finding, httpError, seatOf } from "../replies.ts";
import { editedRepository, gate as gateWithMemory, model, run, setEnv } from "../scene.ts";
import { undoneFix } from "../undone-fix.ts";

/** Forgets the earlier runs first, as what they carry over would hide what the cache does. */
function gate(repo, words = [], options = {}) {
  rmSync(pugiHome("quad-review/branches"), { recursive: true, force: true });
  return gateWithMemory(repo, words, options);
}

const cacheFiles = () =>
  readdirSync(pugiHome("quad-review/cache-v1")).map((name) =>
    pugiHome("quad-review/cache-v1", name),
  );

test("an unchanged diff keeps its verdict without a request, until --fresh asks again", async () => {
  const repo = editedRepository();
  model.play(bySeat({ claude: finding("P0") }));
  await gate(repo);

  model.play(bySeat({}));
  expect((await gate(repo)).verdict).toBe("BLOCK");
  expect(model.requests).toEqual([]);
  expect((await gate(repo, ["--fresh"])).verdict).toBe("PASS");
  expect(model.requests).toHaveLength(6);
});

test("the local checks find the same on a second run, and follow an edit", async () => {
  const { repo } = undoneFix();
  const token = `ghp_${"q7Zr2LmX9vKp4TnB8wYc3HdF6jSg1AeU5oRi"}`;
  expect(await gate(repo)).toMatchObject({ history: { length: 1 }, secrets: [] });

  repo.write({ "other.js": `use("${token}");\n` });
  const first = await gate(repo);
  model.play(bySeat({}));
  expect(first).toMatchObject({ history: { length: 1 }, secrets: { length: 1 } });
  expect(await gate(repo)).toMatchObject({ history: first.history, secrets: first.secrets });
  expect(model.requests).toEqual([]);
  expect(cacheFiles().filter((path) => readFileSync(path, "utf8").includes(token))).toEqual([]);

  repo.git("checkout", "mean.js");
  expect((await gate(repo)).history).toEqual([]);
});

test("only the seat that failed is asked again", async () => {
  const repo = editedRepository();
  model.play(bySeat({ gemini: httpError(401) }));
  await gate(repo);

  model.play(bySeat({}));
  expect((await gate(repo)).verdict).toBe("PASS");
  expect(model.requests.map(seatOf)).toEqual(["gemini"]);
});

test("a cached reply that is no whole answer is asked for again", async () => {
  const repo = editedRepository();
  model.play(bySeat({ claude: finding("P2") }));
  await gate(repo);
  const path = cacheFiles().find((file) => readFileSync(file, "utf8").includes("P2"));
  const answer = JSON.parse(readFileSync(path, "utf8").split("\n")[0]);
  writeFileSync(path, toEntry({ ...answer, reply: { ...answer.reply, text: "Looks fine." } }));

  model.play(bySeat({}));
  expect((await gate(repo)).verdict).toBe("PASS");
  expect(model.requests.map(seatOf)).toEqual(["claude"]);
});

test("a new commit, and a new model, are reviewed", async () => {
  const repo = editedRepository();
  repo.git("checkout", "--quiet", "-b", "feature");
  repo.commit("A");
  await gate(repo);
  repo.commit("B", { "b.ts": "boom();\n" });

  model.play(bySeat({}));
  await gate(repo);
  expect(model.requests).toHaveLength(6);
  await gate(repo, ["--model", "gemini=google:other"]);
  expect(model.requests).toHaveLength(7);
});

test("after a small commit to a large diff, only the changed part is sent", async () => {
  const repo = editedRepository();
  repo.git("checkout", "--quiet", "-b", "feature");
  const body = (file) =>
    Array.from({ length: 20 }, (_, line) => `export const v${file}_${line} = 1;\n`).join("");
  repo.commit(
    "Add modules",
    Object.fromEntries(Array.from({ length: 30 }, (_, file) => [`m${file}.ts`, body(file)])),
  );
  const words = ["--reviewers", "claude,lens"];
  await gate(repo, words, { maxDiffBytes: 4000 });
  expect(model.requests.length).toBeGreaterThan(10);

  repo.commit("Adjust one", { "m1.ts": `${body(1)}adjusted();\n` });
  model.play(bySeat({}));
  await gate(repo, words, { maxDiffBytes: 4000 });
  expect(model.requests.map(({ user }) => user.includes("adjusted();"))).toEqual([true, true]);
});

test("a host's default model is asked every time, since it may have been switched", async () => {
  let asked = 0;
  const ask = async () => ({
    text: CLEAN,
    model: `m${++asked}`,
    usage: { inputTokens: 0, outputTokens: 0 },
  });
  const host = {
    cwd: editedRepository().root,
    runner: { start: async () => ({ ask, close: async () => {} }) },
  };
  for (const id of ["default", "default", "fixed", "fixed"]) {
    await runCommand(plugin, ["--reviewers", "claude", "--model", `claude=host:${id}`], host);
  }
  expect(asked).toBe(3);
});

test("a damaged entry is asked again, and old entries are pruned", async () => {
  const repo = editedRepository();
  await gate(repo);
  for (const path of cacheFiles()) {
    writeFileSync(path, "{");
    utimesSync(path, 1, 1);
  }
  model.play(bySeat({}));
  expect((await gate(repo, ["--reviewers", "claude"])).verdict).toBe("PASS");
  expect(model.requests).toHaveLength(1);
  expect(cacheFiles().filter((path) => readFileSync(path, "utf8") === "{")).toEqual([]);
});

test("an entry with a wrong checksum, or with none, is asked again", async () => {
  const repo = editedRepository();
  model.play(bySeat({ claude: finding("P0") }));
  await gate(repo);
  const path = cacheFiles().find((file) => readFileSync(file, "utf8").includes("P0"));
  const entry = readFileSync(path, "utf8");
  writeFileSync(path, entry.replace("P0", "P2"));
  expect((await gate(repo)).verdict).toBe("BLOCK");

  writeFileSync(path, entry.split("\n")[0].replace("P0", "P2"));
  expect((await gate(repo)).verdict).toBe("BLOCK");
});

test("a cache that cannot be written costs a note, not the run", async () => {
  const repo = editedRepository();
  setEnv({ PUGI_HOME: repo.path("a.ts") });
  expect(await run(repo)).toMatchObject({
    exitCode: 0,
    notes: [expect.stringContaining("not being cached")],
  });
});
