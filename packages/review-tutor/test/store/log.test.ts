import { appendFileSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { createRepository } from "@pugi/testkit/repository";
import { scratchFolder } from "@pugi/testkit/scratch";
import * as fc from "fast-check";
import { expect, test } from "vitest";
import { sha256 } from "../../src/store/digest.ts";
import { LogState } from "../../src/store/log-state.ts";
import { Log, pruned } from "../../src/store/log.ts";
import { lineOf, parseLog } from "../../src/store/records.ts";
import { scriptedRunner, startServer } from "../support.ts";

const repository = createRepository({ a: "1\n" });
repository.write({ a: "2\n" });
const { root } = repository;
const logOf = (home) => join(home, "projects", sha256(root), "log.jsonl");
const textsOf = ({ notes }) => notes.map(({ text }) => text);

function everythingIn(home) {
  return readdirSync(home, { recursive: true, withFileTypes: true })
    .filter((entry) => entry.isFile())
    .map(({ parentPath, name }) => readFileSync(join(parentPath, name), "utf8"))
    .join();
}

/** Saves each text in turn as the page would. */
async function type(call, id, texts) {
  for (const [index, text] of texts.entries()) {
    await call("note", { id, revision: `${id}-${index}`, parent: `${id}-${index - 1}`, text });
  }
}

test("a deleted note leaves the disk at once, with a copy that a crash left", async () => {
  const { home, call } = await startServer(root);
  await type(call, "kept", ["Stays"]);
  writeFileSync(`${logOf(home)}.tmp`, "hunter2");
  await type(call, "gone", ["hunter", "hunter2", ""]);
  expect(everythingIn(home)).not.toContain("hunter");
  expect(textsOf(await call("viewModel"))).toEqual(["Stays"]);
});

test("the earlier text of an edited note leaves the disk when the server stops", async () => {
  const { home, call, server } = await startServer(root);
  await type(call, "note", ["Rude", "Polite"]);
  await server.stop();
  expect(everythingIn(home)).not.toContain("Rude");
  expect(textsOf(await (await startServer(root, { home })).call("viewModel"))).toEqual(["Polite"]);
});

test("typing does not make the log grow without end", async () => {
  const { home, call } = await startServer(root);
  const texts = Array.from({ length: 210 }, (_, index) => `Draft ${index}`);
  await type(call, "note", texts);
  expect(readFileSync(logOf(home), "utf8").split("\n").length).toBeLessThan(20);
  expect(textsOf(await call("viewModel"))).toEqual(["Draft 209"]);
});

test("one server loses nothing while another prunes", async () => {
  const home = scratchFolder();
  const [writer, pruner] = await Promise.all([1, 2].map(() => startServer(root, { home })));
  const ids = Array.from({ length: 30 }, (_, index) => `n${index}`);
  async function write() {
    for (const id of ids) await type(writer.call, id, ["Draft", id]);
  }
  async function prune() {
    for (const id of ids) await type(pruner.call, `other-${id}`, ["Brief", ""]);
  }
  await Promise.all([write(), prune()]);
  for (const { call } of [writer, pruner]) expect(textsOf(await call("viewModel"))).toEqual(ids);
});

test("a reader notices a pruned log that ends just as the old one did", async () => {
  const path = join(scratchFolder(), "log.jsonl");
  const [reader, writer] = [new Log(path), new Log(path)];
  const note = { type: "note", inputId: "i", id: "n" };
  await writer.append({ ...note, revision: "1", parent: "0", text: "old" });
  await writer.append({ type: "viewed", inputId: "i", path: "a" });
  await reader.read();
  await writer.append({ ...note, revision: "2", parent: "1", text: "new" });
  await writer.prune();
  expect((await reader.read()).notes.get("n").text).toBe("new");
});

test("pruning keeps a damaged line, and leaves a log of a newer format alone", async () => {
  const { home, call } = await startServer(root);
  appendFileSync(logOf(home), "half a li\n");
  await type(call, "first", ["Brief", ""]);
  expect(readFileSync(logOf(home), "utf8")).toMatch(/^half a li\n[^\n]*"opened"[^\n]*\n$/);

  appendFileSync(logOf(home), '{"version":99}\n');
  await expect(type(call, "second", ["Brief", ""])).rejects.toThrow("format version 99");
  expect(readFileSync(logOf(home), "utf8")).toContain('{"version":99}');
});

test("a forgotten source takes its answers and notes along, even one being written", async () => {
  const runner = scriptedRunner((_, { signal, onEvent }) => {
    onEvent({ type: "text", delta: "hunter answer" });
    return new Promise((_resolve, reject) => signal.addEventListener("abort", reject));
  });
  const { home, call, teach, watch, inputId: kept } = await startServer(root, { runner });
  await type(call, "kept", ["Stays"]);
  const inputId = await call("paste", { as: "code", text: "hunter code" });
  await call("note", { inputId, id: "n", revision: "r", text: "hunter note" });
  const page = await watch();
  const answered = teach("ask", { inputId, question: "hunter question" });
  await page.next("text");

  await call("forget", { inputId });
  await answered;
  expect(await page.next("forgotten")).toMatchObject({ inputId });
  expect(everythingIn(home)).not.toContain("hunter");
  expect(await call("history")).toMatchObject([{ inputId: kept, notes: 1 }]);
});

test("a pruned log adds up to the same, and cannot be pruned further", async () => {
  const name = fc.constantFrom("a", "b", "c");
  const shape = (kind, fields) =>
    fc.record({ type: fc.constant(kind), time: fc.nat(), inputId: name, ...fields });
  const text = fc.constantFrom("", "x", "xy", "z");
  const size = { files: fc.nat(), added: fc.nat(), removed: fc.nat() };
  const entries = fc.array(
    fc.oneof(
      shape("opened", { kind: fc.constant("paste"), title: text, ...size }),
      shape("asked", { id: name, threadId: name, question: text, model: text }),
      shape("answered", { id: name, outcome: fc.constant("done"), text }),
      shape("tour", { summary: text, steps: fc.constant([]) }),
      shape("note", { id: name, revision: name, parent: name, text }),
      shape("viewed", { path: name, digest: text }),
    ),
    { size: "medium" },
  );
  function sumOf(log) {
    const state = new LogState();
    for (const entry of parseLog("log", log).records) state.apply(entry);
    return { latest: state.latest(), exchanges: state.exchanges };
  }
  const property = fc.property(entries, (written) => {
    const log = written.map(lineOf).join("\n");
    const once = pruned("log", log);
    expect(sumOf(once)).toEqual(sumOf(log));
    expect(pruned("log", once)).toBe(once);
  });
  await fc.assert(property, { seed: 11 });
});
