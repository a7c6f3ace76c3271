import { renameSync } from "node:fs";
import { mountFoldingDisk } from "@pugi/testkit/folding-disk";
import { TestRepository } from "@pugi/testkit/repository";
import { readingTools } from "@pugi/toolkit/reading/tools";
import { afterAll, expect, test } from "vitest";
import { openShell, SECRET } from "../test/shell/fixture.ts";

const { mount, unmount } = await mountFoldingDisk();
afterAll(unmount);

test("a folder that git and the disk spell differently can be read, and ignored files cannot", async () => {
  const repository = new TestRepository(mount);
  repository.git("init", "--quiet");
  repository.commit("Start", { ".gitignore": "dist/\n", "components/button.ts": "a button\n" });
  repository.write({ "dist/out.js": SECRET });
  renameSync(repository.path("components"), repository.path("moving"));
  renameSync(repository.path("moving"), repository.path("Components"));
  expect(repository.git("status", "--porcelain")).toBe("");

  const shell = openShell(mount);
  expect(await shell("cat Components/button.ts components/BUTTON.ts")).toBe("a button\n".repeat(2));
  expect(await shell("grep -r button .")).toContain("Components/button.ts");
  expect(await shell("cat DIST/out.js")).toMatch(/^Refused/);
  const { grep } = readingTools(mount);
  for (const path of ["Components", "components"]) {
    expect(await grep.run({ pattern: "button", path }, new AbortController())).toContain(
      "a button",
    );
  }
});
