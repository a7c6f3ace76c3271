import { mkdirSync, mkdtempSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { mountFoldingDisk } from "@pugi/testkit/folding-disk";
import { pathKeyIn } from "@pugi/toolkit/paths";
import { afterAll, describe, expect, test } from "vitest";
import { expectRoundTrip, Project, type Scenario } from "../test/project.ts";

const { mount, unmount } = await mountFoldingDisk();
afterAll(unmount);

function createProject(): Project {
  const project = new Project(mkdtempSync(join(mount, "project-")));
  project.git("init", "--quiet");
  project.commit("Start", {
    ".gitignore": ".DS_Store\n.env",
    "button.ts": "old",
    "utils/a.ts": "a",
    "utils/deep/b.ts": "b",
    "caf\u00e9": "c",
  });
  return project;
}

function names(project: Project, folder = ""): string[] {
  return readdirSync(project.path(folder))
    .filter((name) => !name.startsWith(".git"))
    .sort();
}

/** Linux takes a rename to another case of the same name for no change. */
const RENAME = 'rename() { mv "$1" moving; mv moving "$2"; };';

test("paths are compared as this disk does", () => {
  const folder = join(mount, "Probe");
  mkdirSync(folder);
  const key = pathKeyIn(folder);
  expect(key("Src/CAFE\u0301")).toBe(key("src/caf\u00e9"));
});

describe("a restore and its undo are exact with", () => {
  const scenarios: Record<string, Scenario> = {
    "a file that changed case": { change: "rename button.ts Button.ts; echo new > Button.ts" },
    "a folder that changed case": { change: "rename utils Utils; echo n > Utils/new" },
    "a name that changed its Unicode form": { change: "rename caf\u00e9 cafe\u0301" },
    "a file that became a folder in another case": {
      change: "rm button.ts; mkdir BUTTON.TS; : > BUTTON.TS/x",
    },
    "folders that changed case around ignored files": {
      setup: "echo 1 | tee utils/.DS_Store utils/deep/.env",
      change: "rename utils/deep utils/Deep; rename utils Utils; echo new > Utils/a.ts",
    },
  };
  test.each(Object.entries(scenarios))("%s", (_, scenario) => {
    return expectRoundTrip({ ...scenario, change: RENAME + scenario.change }, createProject());
  });
});

test("a folder gets its old spelling back, with the ignored file that was made in it since", async () => {
  const project = createProject();
  const id = await project.checkpoint();
  project.sh(`${RENAME} rename utils Utils; echo finder > Utils/.DS_Store`);
  const before = project.picture();

  await project.restore(id);
  expect(names(project)).toContain("utils");
  expect(names(project, "utils")).toEqual([".DS_Store", "a.ts", "deep"]);
  await project.undo();
  expect(project.picture()).toEqual(before);
});

test.each(["button.ts", "Button.ts", "BUTTON.TS"])(
  "a file that changed case is restored by the name %s",
  async (name) => {
    const project = createProject();
    const id = await project.checkpoint();
    project.sh(`${RENAME} rename button.ts Button.ts; echo new | tee Button.ts utils/a.ts`);
    await project.restore(id, name);
    expect(names(project)).toContain("button.ts");
    expect([project.read("button.ts"), project.read("utils/a.ts")]).toEqual(["old", "new\n"]);
  },
);

test("one file of a folder that changed case is restored, and its neighbours keep their edits", async () => {
  const project = createProject();
  const id = await project.checkpoint();
  project.sh(`${RENAME} rename utils Utils; echo new | tee Utils/a.ts Utils/deep/b.ts`);
  const before = project.picture();
  await project.restore(id, "utils/a.ts");
  expect([project.read("utils/a.ts"), project.read("utils/deep/b.ts")]).toEqual(["a", "new\n"]);
  await project.undo();
  expect(project.picture()).toEqual(before);
});

test("a kept path and an ignored file are safe in any case", async () => {
  const project = createProject();
  project.write({ ".env": "old" });
  const id = await project.checkpoint();
  project.sh(
    `${RENAME} mkdir Notes; echo mine > Notes/a; rename .env .ENV; echo new > .ENV; echo new > button.ts`,
  );
  const { exitCode, text } = await project.run(["restore", id, "--yes"], {
    options: { keep: ["notes"] },
  });
  expect(exitCode).toBe(0);
  expect(text).toContain(".ENV (ignored, changed since");
  expect(["Notes/a", ".env", "button.ts"].map((path) => project.read(path))).toEqual([
    "mine\n",
    "new\n",
    "old",
  ]);
});
