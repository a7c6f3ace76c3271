import { cpSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { readLatestFindings } from "../../src/helpers/findings/latest.ts";
import { memorySchema } from "../../src/record/memory.ts";
import { readBranchFindings } from "../../src/store/branch-findings.ts";
import { editedRepository, gate } from "../scene.ts";

const SAMPLE = join(import.meta.dirname, "../fixtures/stored-v2");
const FINDINGS = [
  { severity: "P0", state: "dismissed", dismissal: { reason: "map over nothing" } },
  { severity: "P2", state: "open" },
];

test("a run and a journal of format version 2 still open", async () => {
  const repo = editedRepository();
  cpSync(SAMPLE, repo.path(".pugi"), { recursive: true });
  const { runs, dismissals } = await gate(repo, ["log"]);
  expect(dismissals).toMatchObject([{ action: "dismiss", severity: "P0" }]);
  expect(await gate(repo, ["replay", runs[0].id])).toMatchObject({
    verdict: "PASS",
    findings: FINDINGS,
  });
});

test("so do the findings, dismissals and memory of a branch", async () => {
  const branch = { folder: join(SAMPLE, "branch") };
  expect((await readLatestFindings(branch)).findings).toMatchObject(FINDINGS);
  expect(await readBranchFindings(branch)).toHaveLength(2);
  const memory = JSON.parse(readFileSync(join(branch.folder, "memory.json"), "utf8"));
  expect(memorySchema.parse(memory)).toMatchObject(memory);
});
