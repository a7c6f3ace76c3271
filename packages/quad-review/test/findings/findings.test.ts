import { createRepository } from "@pugi/testkit/repository";
import { expect, test } from "vitest";
import { anchor } from "../../src/findings/anchor.ts";
import { findFile } from "../../src/findings/find-file.ts";
import { mergeVotes } from "../../src/findings/merge.ts";
import { bySeat, finding } from "../replies.ts";
import { editedRepository, gate, model, run } from "../scene.ts";

test("a finding moves to the line that it quotes", async () => {
  const repo = createRepository({ "a.ts": "first();\nfaulty(1);\n" });
  repo.write({ "a.ts": "inserted();\nfirst();\nfaulty(2);\n" });
  model.play(
    bySeat({ claude: finding("P1", { file: "./a.ts", line: 2, quote: "+ faulty( 2 );" }) }),
  );
  expect((await gate(repo)).findings).toMatchObject([{ file: "a.ts", line: 3, remarks: [] }]);
});

test.each([
  [{ quote: "invented()" }, "Its quote is not in the change."],
  [{ line: 90 }, "Its line is outside the changed hunks."],
  [{ file: "elsewhere.ts" }, "It names no file of this change."],
])("a P0 with %j still blocks, and is marked", async (more, remark) => {
  model.play(bySeat({ claude: finding("P0", more) }));
  expect(await gate(editedRepository())).toMatchObject({
    verdict: "BLOCK",
    findings: [{ remarks: [remark] }],
  });
});

test("one problem is shown once with who agreed, and another on its line stays apart", async () => {
  model.play(
    bySeat({
      ensemble: finding("P2"),
      gemini: finding("P1", { title: "Divides by zero", fix: "Guard it" }),
      claude: finding("P1", { line: 3, title: "Division by zero in b" }),
      lens: finding("P3", { title: "Unclear name" }),
    }),
  );
  const { findings } = await gate(editedRepository());
  expect(findings.flatMap(({ reports }) => reports)).toHaveLength(6);
  expect(findings).toMatchObject([
    { severity: "P1", seats: ["gemini", "claude", "ensemble"], fix: "Guard it" },
    { severity: "P3", seats: ["lens"] },
  ]);
});

const INJECTION = {
  title: "SQL injection through the order id",
  detail:
    "Any logged-in customer controls the id in the address, and it is put into the query unescaped. A crafted value can read every table of the database, for all tenants. Bind it as a parameter.",
};
const OWNERSHIP = {
  title: "The owner of the order is not checked",
  detail:
    "The query filters by id alone, unlike the listing above it. Any logged-in customer can count upwards and read the totals of strangers, across all tenants. Compare the column with the session.",
};

test("two problems on one line stay apart, though they are told at length in like terms", async () => {
  model.play(bySeat({ claude: finding("P0", INJECTION), gemini: finding("P1", OWNERSHIP) }));
  expect((await gate(editedRepository())).findings).toMatchObject([INJECTION, OWNERSHIP]);
});

test("dismissing one of them does not cover the other, when that is reported later", async () => {
  const repo = editedRepository();
  model.play(bySeat({ claude: finding("P0", INJECTION) }));
  await run(repo, ["dismiss", (await gate(repo)).findings[0].id, "--reason", "It is a number"]);
  model.play(bySeat({ claude: finding("P0", OWNERSHIP) }));
  expect((await gate(repo, ["--fresh"])).verdict).toBe("BLOCK");
});

test("a report that is merged on little evidence is still shown", async () => {
  const other = finding("P1", { title: "Rounding loses cents" });
  model.play(bySeat({ claude: finding("P0"), ensemble: finding("P0"), gemini: other }));
  const { text } = await run(editedRepository());
  expect(text.match(/Also reported.*/g)).toEqual([
    "Also reported here by gemini, as a P1: Rounding loses cents",
  ]);
});

test("so is a later one that is taken for a repeat", async () => {
  const repo = editedRepository();
  model.play(bySeat({ claude: finding("P1") }));
  await gate(repo);
  model.play(bySeat({ claude: finding("P1", { title: "Rounding loses cents" }) }));
  expect((await run(repo, ["--fresh"])).text).toMatch(/Division by zero[^]*Rounding loses cents/);
});

test("many claims on one file read each of its rows once", () => {
  let reads = 0;
  const rows = Array.from({ length: 100 }, (_, index) => ({
    sign: "+",
    line: index + 1,
    get text() {
      reads++;
      return `call(${index + 1});`;
    },
  }));
  const code = [{ path: "a.ts", summary: "added", hunks: [rows] }];
  for (const { line } of rows) {
    expect(anchor({ file: "a.ts", line: 1, quote: `call(${line});` }, code).line).toBe(line);
  }
  expect(reads).toBe(100);
});

test.each([
  ["a/x.ts", "a/x.ts"],
  ["b/x.ts", "x.ts"],
  ["./src/one/index.ts", "src/one/index.ts"],
  ["two/index.ts", "src/two/index.ts"],
  ["index.ts", undefined],
  ["ne/index.ts", undefined],
])("a claim on %s means %s", (file, expected) => {
  const paths = ["x.ts", "a/x.ts", "src/one/index.ts", "src/two/index.ts", "src/three/index.ts"];
  const code = paths.map((path) => ({ path }));
  expect(findFile({ file }, code)?.path).toBe(expected);
});

test("the work of finding files grows in proportion to the claims", () => {
  let reads = 0;
  const code = Array.from({ length: 1000 }, (_, index) => ({
    get path() {
      reads++;
      return `src/${index}.ts`;
    },
  }));
  const found = code.map((_, index) => findFile({ file: `${index}.ts` }, code));
  expect(reads).toBeLessThan(5000);
  expect(new Set(found).size).toBe(1000);
});

test.each([
  ["lines of their own", (index) => index * 10],
  ["one line", () => 1],
])("so does that of merging findings on %s", (_, lineOf) => {
  let reads = 0;
  const votesOf = (seat) =>
    Array.from({ length: 1000 }, (_, index) => ({
      seat,
      severity: "P2",
      title: String(1000 + index),
      remarks: [],
      get line() {
        reads++;
        return lineOf(index);
      },
    }));
  const findings = mergeVotes([...votesOf("gemini"), ...votesOf("claude")]);
  expect(reads).toBeLessThan(50_000);
  expect(findings.map(({ reports }) => reports.length)).toEqual(Array(1000).fill(2));
});
