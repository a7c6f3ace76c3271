import { lstatSync } from "node:fs";
import { expect, test } from "vitest";
import { signatureOf } from "../../src/helpers/snapshot/base/stat.ts";
import { applySteps } from "../../src/restore/apply.ts";
import { Project } from "../project.ts";

test("a file that changes between the undo point and its turn is not touched", () => {
  const project = Project.withoutGit({ a: "saved" });
  const from = {
    mode: "100644",
    id: "",
    permissions: 0o644,
    signature: signatureOf(lstatSync(project.path("a")), Infinity),
  };
  project.write({ a: "typed a moment later" });

  const context = { worktree: project.root, stage: { chunks: () => [] }, draftName: ".temp" };
  expect(() => applySteps(context, [{ path: "a", from }])).toThrow("a changed during the restore");
  expect(project.read("a")).toBe("typed a moment later");
});
