import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { createRepository } from "@pugi/testkit/repository";
import { scratchFolder } from "@pugi/testkit/scratch";
import { expect, test } from "vitest";
import { gate, model, run } from "../scene.ts";
import { shopHistory } from "./history.ts";

const { repo, ids } = shopHistory();
const DRY_RUN = ["backtest", "--dry-run"];

async function casesOf(words, repository = repo) {
  const { cases } = await gate(repository, [...DRY_RUN, ...words]);
  return cases.map(({ commit, fixedBy }) => [commit, fixedBy]);
}

function saved(content) {
  const path = join(scratchFolder(), "cases.tsv");
  writeFileSync(path, content);
  return ["--cases", path];
}

test("bugs are found by a fix's message and by blame, each with a nearby ordinary commit", async () => {
  expect(await casesOf([])).toEqual([
    [ids.sale, ids.saleFix],
    [ids.tax, ids.taxFix],
    [ids.cart, undefined],
    [ids.list, undefined],
  ]);
  expect(await casesOf(["--count", "1"])).toHaveLength(2);
  expect(model.requests).toEqual([]);
});

test("a merged branch is one case", async () => {
  const merged = createRepository({ "a.ts": "a();\n" });
  merged.git("checkout", "-qb", "work");
  merged.commit("Begin", { "b.ts": "b(0);\n" });
  merged.commit("fix: before the merge", { "b.ts": "b(1);\n" });
  merged.git("checkout", "-q", "main");
  merged.git("merge", "--no-ff", "-qm", "Merge pull request #2 from acme/work\n\nAdd b", "work");
  const merge = merged.git("rev-parse", "HEAD");
  const fix = merged.commit("fix: after the merge", { "b.ts": "b(2);\n" });
  expect(await casesOf([], merged)).toEqual([[merge, fix]]);
});

test.each([
  ["tabs", `${ids.tax}\t${ids.taxFix}\n${ids.cart}\tordinary\n`],
  [
    "short ids, spaces and comments",
    `# mine\n  ${ids.tax.slice(0, 8)}  ${ids.taxFix} # zero\n\n${ids.cart}\n${ids.cart}`,
  ],
  [
    "a spreadsheet's CSV",
    `\ufeffOur bugs,\r\n"Fixed by","Commit"\r\n"${ids.taxFix}",${ids.tax.toUpperCase()}\r\n,${ids.cart}\r\n`,
  ],
  [
    "several repositories",
    `repository\tcommit\tfixed_by\tnote\nother\t${"1".repeat(40)}\tordinary\t\nshop\t${ids.tax}\t${ids.taxFix}\ta, b\nshop\t${ids.cart}\tOrdinary\t\n`,
  ],
])("a file of cases with %s", async (_, content) => {
  expect(await casesOf(saved(content))).toEqual([
    [ids.tax, ids.taxFix],
    [ids.cart, undefined],
  ]);
});

test.each([
  [saved(`${ids.tax}\n${ids.cart}\tnothing\n`), /Line 2 of .* names "nothing"/],
  [saved(`commit\tfix\n${ids.tax}\t${ids.taxFix}\n`), /no fixed_by column/],
  [saved("# none\n"), /has no case/],
  [saved(Buffer.from(`\ufeff${ids.tax}\n`, "utf16le")), /not UTF-8/],
  [["--cases", "missing.tsv"], /does not exist/],
  [["--count", "0"], /whole number/],
  [["--judge", "gateway:a,gateway:b"], /one model/],
])("bad arguments are a usage error (%#)", async (words, message) => {
  const { text, exitCode } = await run(repo, [...DRY_RUN, ...words]);
  expect(text).toMatch(message);
  expect(exitCode).toBe(2);
});

test("a history without fixes says what to do", async () => {
  const { text, exitCode } = await run(createRepository({ "a.ts": "a();\n" }), DRY_RUN);
  expect(text).toContain("--cases");
  expect(exitCode).toBe(3);
});
