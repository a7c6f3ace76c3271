import { chmodSync, symlinkSync } from "node:fs";
import { createRepository } from "@pugi/testkit/repository";
import { stripStyles } from "@pugi/toolkit/terminal/row";
import { widthOf } from "@pugi/toolkit/terminal/width";
import * as fc from "fast-check";
import { expect, test } from "vitest";
import { numbered, report, run, view } from "../drive.ts";

const AWKWARD = [
  "a",
  " ",
  "\t",
  "\r",
  "日本語",
  "👨‍👩‍👧",
  "e\u0301",
  "\x1b[2J",
  "\x1b[31m",
  "\u202e",
  "\u200b",
  "x".repeat(70),
];

async function awkwardRepository() {
  const line = fc
    .array(fc.constantFrom(...AWKWARD), { maxLength: 10 })
    .map((parts) => parts.join(""));
  const lines = await fc.sample(line, { seed: 6, numRuns: 60 });
  // Windows refuses the first 32 control characters in a name.
  const name = process.platform === "win32" ? "日本/\x9b2J\u202e.ts" : "日本/\x1b[2J\u202e\t.ts";
  const repository = createRepository({
    [name]: lines.slice(0, 30).join("\n"),
    "z.ts": numbered(40),
  });
  repository.write({
    [name]: lines.slice(25).join("\n"),
    "z.ts": numbered(40, { 20: lines.join("") }),
  });
  await run(repository, ["comment", "z.ts:20", `RowState ${AWKWARD.join("")}`]);
  return repository;
}

// The test terminal throws on a row that is too wide or holds a control character.
test("every row fits at every width from 1 up, in both layouts", async () => {
  const { ui, close } = await view(await awkwardRepository());
  for (let width = 1; width <= 170; width += width < 45 ? 1 : 9) {
    ui.resize(width, 12);
    ui.press("t");
    expect(ui.rows().map(widthOf)).toEqual(Array(12).fill(width));
    ui.press("t");
  }
  await close("Q");
});

test.each(["dark", "light", "plain"])(
  "no keys at any size break a row or lose the cursor (%s)",
  async (theme) => {
    const { ui, close } = await view(await awkwardRepository(), { theme });
    const keys =
      "j|k|9 j|G|g g|] c|[ c|] f|] t|ctrl+d|ctrl+u|t|w|W|right|left|v|h|l|z a|tab|? j ?|/ 日 enter|n".split(
        "|",
      );
    const step = fc.record({
      keys: fc.constantFrom(...keys),
      width: fc.integer({ min: 1, max: 200 }),
      height: fc.integer({ min: 1, max: 30 }),
    });
    for (const { keys, width, height } of await fc.sample(step, {
      seed: theme.length,
      numRuns: 120,
    })) {
      ui.resize(width, height);
      ui.press(...keys.split(" "));
      expect(ui.rows()).toHaveLength(height);
      if (width > 24) expect(ui.text(), `${keys} at ${width}x${height}`).toContain("▌");
    }
    await close("ctrl+c");
  },
);

test("the divider of the split layout stays in one column", async () => {
  const { ui, close } = await view(await awkwardRepository(), { width: 81, height: 60 });
  ui.press("t", "w");
  const rows = ui
    .rows()
    .map(stripStyles)
    .filter((row) => row.includes("│"));
  expect(rows.length).toBeGreaterThan(20);
  expect(new Set(rows.map((row) => widthOf(row.split("│")[0])))).toEqual(new Set([40]));
  await close("Q");
});

test(
  "what a terminal would obey or hide has a stand-in, and the stored text is unchanged",
  { tags: "unix" },
  async () => {
    const repository = createRepository();
    const line = "\ufeff\tx\x1b[2J\u202ey\r";
    repository.write({ "\x1b[2J.txt": `${line}\n` });
    const { ui, write, close } = await view(repository);
    expect(ui.text()).toContain("␛[2J.txt");
    expect(ui.text()).toContain("+ <U+FEFF>→   x␛[2J<U+202E>y␍");
    ui.press("j");
    await write("c", "Odd");
    expect((await close("Z", "Z")).text).not.toContain("\x1b");
    expect((await report(repository)).comments).toMatchObject([{ quote: [line], outdated: false }]);
  },
);

test("each change that lines do not tell has a label", { tags: "unix" }, async () => {
  const repository = createRepository({
    endings: "a\r\nb\r\n",
    newline: "a\n",
    link: "l\n",
    run: "r\n",
    old: numbered(5),
  });
  repository.write({
    endings: "a\nb\n",
    newline: "a",
    link: null,
    old: null,
    new: numbered(5),
    image: Buffer.alloc(50),
  });
  chmodSync(repository.path("run"), 0o755);
  symlinkSync("run", repository.path("link"));
  repository.git("add", "--all");
  repository.git("update-index", "--add", "--cacheinfo", `160000,${"1".repeat(40)},vendor`);

  const { ui, close } = await view(repository, { words: ["staged"], height: 50 });
  for (const label of [
    /endings +line endings CRLF → LF/,
    /image +new · binary/,
    /link +file → symbolic link/,
    /new +renamed from old/,
    /\+ a\n +↪? *\\ no newline at end of file/,
    /run +mode 100644 → 100755/,
    /vendor +new · submodule/,
  ]) {
    expect(ui.text()).toMatch(label);
  }
  await close("Q");
});

test("changed words keep their syntax colour, and without colour they are underlined", async () => {
  const repository = createRepository({ "a.ts": "const limit = 10;\n" });
  repository.write({ "a.ts": "const limit = 25;\n" });
  const dark = await view(repository);
  await expect
    .poll(() => dark.ui.rows().join(""), { timeout: 30_000 })
    .toMatch(/\x1b\[48;5;28m\x1b\[38;5;216m25/);
  await dark.close("Q");

  const plain = await view(repository, { theme: "plain" });
  await expect
    .poll(() => plain.ui.rows().join(""), { timeout: 30_000 })
    .toContain("\x1b[4m25\x1b[24m");
  expect(plain.ui.rows().join("")).not.toMatch(/\x1b\[[34]8;/);
  await plain.close("Q");
});

test("an enormous line takes one screen at most, and says so", async () => {
  const repository = createRepository({ "a.js": numbered(100, { 50: "a,".repeat(100_000) }) });
  repository.write({ "a.js": numbered(100, { 50: "b,".repeat(100_000) }) });
  const { ui, cursor, close } = await view(repository);
  ui.press("5", "0", "G");
  expect(ui.text()).toContain("200,000 characters in all");
  ui.press("j");
  expect(cursor()).toContain("line 51");
  await close("Q");
});

test("characters that take no room are spelt out in code", async () => {
  const repository = createRepository({ "a.js": "" });
  repository.write({ "a.js": 'const is\u200dAdmin = "\u{e0041}\u200b";\n' });
  const { ui, close } = await view(repository);
  expect(ui.text()).toContain('const is<U+200D>Admin = "<U+E0041><U+200B>";');
  await close("Q");
});
