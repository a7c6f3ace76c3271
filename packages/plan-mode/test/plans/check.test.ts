import { createRepository } from "@pugi/testkit/repository";
import * as fc from "fast-check";
import { expect, test } from "vitest";
import { checkPlan } from "../../src/plans/check.ts";
import { FILES, PLANS, planText } from "../setting.ts";

const { root } = createRepository(FILES);
const filesOf = (section: string) =>
  checkPlan(`## Files\n${section}`, root).files.map(({ change, path }) => `${change} ${path}`);

test("a sound plan has its files and no warning", () => {
  expect(checkPlan(PLANS.one, root)).toEqual({
    files: [
      { path: "src/app.ts", change: "edit" },
      { path: "src/bucket.ts", change: "new" },
    ],
    warnings: [],
  });
});

test.each([
  ["- `src/app.ts` (edit): add a new check and remove the old", ["edit src/app.ts"]],
  ["* **`./src/app.ts:10-20`** - delete dead code", ["edit src/app.ts"]],
  ["1. src/new.ts (new file)", ["new src/new.ts"]],
  ["- Create `src/a b.ts`\r\n- Delete `src/app.ts`", ["new src/a b.ts", "delete src/app.ts"]],
  ["| File | Change |\n|---|---|\n| `src/x.ts` | new | why |", ["new src/x.ts"]],
  ["- `src/app.ts`\n  - rename `oldName`\n- `src/app.ts` again", ["edit src/app.ts"]],
  [`- \`${root}/src/app.ts\``, ["edit src/app.ts"]],
  ["### Server\n- `src/app.ts`\n## Risks\n- `src/routes.ts`", ["edit src/app.ts"]],
  ["```\n## Risks\n- `in/code.ts`\n```\n- `src/app.ts`", ["edit src/app.ts"]],
  ["- None.", []],
  ["- `src/app.ts`, `CHANGES.md` (edit): use `a.b`", ["edit src/app.ts", "edit CHANGES.md"]],
  ["- `src/app.ts` (edit) and `src/x.ts` (new): why", ["edit src/app.ts", "new src/x.ts"]],
  ["- `src/{a,b}.py` (new)", ["new src/a.py", "new src/b.py"]],
  ["- src/{a,b}.py, docs/c.md: why", ["edit src/a.py", "edit src/b.py", "edit docs/c.md"]],
  ["- `src/app.ts` / `routes.ts` (edit)", ["edit src/app.ts", "edit src/routes.ts"]],
  ["- `src/app.ts` → `src/main.ts` (rename)", ["delete src/app.ts", "new src/main.ts"]],
  ["- `src/app.ts` to call `limit()`", ["edit src/app.ts"]],
  ["- `src/app.ts`, `render` and `paint`", ["edit src/app.ts"]],
  ["- In `listen()` of `src/app.ts`", ["edit src/app.ts"]],
  ["- `Makefile` (new)\n- `app/(shop)/[id].tsx`", ["new Makefile", "edit app/(shop)/[id].tsx"]],
  ["- New:\n  - `src/x.ts`\n- `src/`\n  - `app.ts`", ["new src/x.ts", "edit src/app.ts"]],
  ["**New files**\n- `x.ts`\n\n**Modified**\n- `src/app.ts`", ["new x.ts", "edit src/app.ts"]],
  ["| Change | File |\n|-|-|\n| new | `x.ts`, `y.ts` |", ["new x.ts", "new y.ts"]],
  ["`src/app.ts` (edit): a\n`src\\x.ts` (new): b", ["edit src/app.ts", "new src/x.ts"]],
  ["- No change to `src/app.ts`\n\nNot touched:\n- `src/routes.ts`", []],
  ["- Makefile (edit): why\n- docs/é.md (new)", ["edit Makefile", "new docs/é.md"]],
  ["- [src/app.ts](src/app.ts) (edit): why", ["edit src/app.ts"]],
  ["src/app.ts (edit): a\n\n```\nsrc/x.ts (new)\n```", ["edit src/app.ts", "new src/x.ts"]],
  ["- `x.ts` (add)\n- `y.ts` (new; update it later)", ["new x.ts", "new y.ts"]],
  [
    "- `src/app.ts` (edit, read-only)\n- New read-only view `x.ts`",
    ["edit src/app.ts", "new x.ts"],
  ],
  ["- `src/app.ts`: No changes needed.\n- `src/routes.ts` (read-only)", []],
  ["## Files not to touch\n- `src/app.ts`\n## Files I read\n- `src/routes.ts`", []],
  ["## Critical files\n- `src/app.ts`\n## New files\n- `x.ts`", ["edit src/app.ts", "new x.ts"]],
])("reads the files of %j", (section, files) => {
  expect(filesOf(section)).toEqual(files);
});

test("what is not so in the repository is pointed out", () => {
  const goal = "As in `src/gone.ts:4`, `src/made.ts`, `src/app.ts` and `lodash/fp.js`.";
  const entries = ["`src/nope.ts`", "`src/app.ts` (new)", "`../x.ts`", "`src/made.ts` (new)"];
  expect(checkPlan(planText(goal, ...entries).replace("## Risks", ""), root).warnings).toEqual([
    "`src/nope.ts` does not exist.",
    "`src/app.ts` is marked new, but exists.",
    "`../x.ts` is outside the repository.",
    "`src/gone.ts` is mentioned, but does not exist.",
    "The plan has no section on: Risks.",
  ]);
});

test("headings count in any usual form", () => {
  const plan = "# Plan\n### 1. goal\n### Implementation steps\n### Files to change\n# Risks\n";
  expect(checkPlan(`${plan}# Verification\n# Open Questions`, root).warnings).toEqual([]);
});

test.each([
  ["backticks", `${"`".repeat(400_000)}a\``],
  ["dots", `- ${".".repeat(400_000)}`],
  ["line numbers", `- \`a${":1".repeat(200_000)}x\``],
])("a long line of %s is read past", (_name, line) => {
  expect(filesOf(`${line}\n- \`src/app.ts\``)).toEqual(["edit src/app.ts"]);
});

test("any text can be checked, and lists no file twice", async () => {
  const pieces = [
    "## Files\n",
    "- ",
    "`",
    "```\n",
    "src/app.ts",
    "../",
    "\0",
    "(new)",
    "|",
    "\n",
    " ",
  ];
  await fc.assert(
    fc.property(fc.array(fc.constantFrom(...pieces), { maxLength: 40, size: "max" }), (parts) => {
      const paths = checkPlan(parts.join(""), root).files.map(({ path }) => path);
      expect(new Set(paths).size).toBe(paths.length);
    }),
    { seed: 8, numRuns: 500 },
  );
});
