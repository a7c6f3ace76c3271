import { lstatSync } from "node:fs";
import { expect, test } from "vitest";
import { stampOf } from "../../src/helpers/snapshot/stamp.ts";
import { applySteps } from "../../src/restore/apply.ts";
import { Project } from "../project.ts";

test("a file that changes between the undo point and its turn is not touched", () => {
  const project = Project.withoutGit({ a: "saved" });
  const from = {
    mode: "100644",
    id: "",
    permissions: 0o644,
    stamp: stampOf(lstatSync(project.path("a")), Infinity),
  };
  project.write({ a: "typed a moment later" });

  const site = { worktree: project.root, stage: { chunks: () => [] }, draftName: ".draft" };
  expect(() => applySteps(site, [{ path: "a", from }])).toThrow("a changed during the restore");
  expect(project.read("a")).toBe("typed a moment later");
});
