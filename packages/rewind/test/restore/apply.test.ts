import { lstatSync, readdirSync, symlinkSync } from "node:fs";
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
  expect(applySteps(context, [{ path: "a", from }])).toEqual([
    { path: "a", reason: "it changed during the restore" },
  ]);
  expect(project.read("a")).toBe("typed a moment later");
});

test("a build that writes into a folder to be removed stops nothing else", () => {
  const project = Project.withoutGit({ "out/late": "built" });
  const folder = {
    mode: "40000",
    id: "",
    permissions: 0o755,
    signature: lstatSync(project.path("out")),
  };
  const file = { mode: "100644", id: "", permissions: 0o644 };
  const context = {
    worktree: project.root,
    stage: { chunks: () => [Buffer.from("old")] },
    draftName: ".temp",
  };

  const failures = applySteps(context, [
    { path: "out", from: folder },
    { path: "source", to: file },
  ]);
  expect(failures).toEqual([{ path: "out", reason: "the folder is not empty" }]);
  expect([project.read("out/late"), project.read("source")]).toEqual(["built", "old"]);
});

test("nothing is written through a link that could not be removed", { tags: "unix" }, () => {
  const project = Project.withoutGit({ "elsewhere/kept": "" });
  symlinkSync("elsewhere", project.path("src"));
  const stale = Object.assign(lstatSync(project.path("src")), { size: -1 });
  const steps = [
    {
      path: "src",
      from: { mode: "120000", id: "", permissions: 0, signature: stale },
      to: { mode: "40000", id: "", permissions: 0o755 },
    },
    { path: "src/a", to: { mode: "100644", id: "", permissions: 0o644 } },
  ];
  const context = { worktree: project.root, stage: { chunks: () => [] }, draftName: ".temp" };
  expect(applySteps(context, steps).map(({ path }) => path)).toEqual(["src", "src/a"]);
  expect(readdirSync(project.path("elsewhere"))).toEqual(["kept"]);
});
