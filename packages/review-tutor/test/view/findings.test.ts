import { createRepository } from "@pugi/testkit/repository";
import { scratchFolder } from "@pugi/testkit/scratch";
import { expect, test, vi } from "vitest";
import { describeLocation } from "../../src/change/location.ts";
import { findingOn, writeFindings } from "../findings.ts";
import { startServer } from "../support.ts";

test("the gate's findings follow their lines, and stay with their branch", async () => {
  vi.stubEnv("PUGI_HOME", scratchFolder());
  const repository = createRepository({ a: "keep\ngone\n" });
  repository.write({ a: "top\nkeep\nadded\n" });
  await writeFindings(repository.root, [
    findingOn("a", [" keep", "-gone", "+added"], 2),
    findingOn("a", [" keep", "-gone", "+added"], 1),
    findingOn("a", [" keep", "+since edited"], 1),
    findingOn("elsewhere", ["+added"], 0),
    findingOn(undefined, []),
  ]);
  const { call } = await startServer(repository.root);
  async function findingsIn(source) {
    const findings = await call("findings", { inputId: await call("open", { source }) });
    return findings.map(({ place, isOutdated }) =>
      isOutdated ? "outdated" : place && describeLocation(place),
    );
  }

  expect(await findingsIn("worktree")).toEqual(["a:3", "a:2 (old)", "outdated", undefined]);
  repository.commit("Done");
  expect(await findingsIn("HEAD")).toEqual(["a:3", "a:2 (old)"]);
  repository.git("checkout", "-b", "other");
  expect(await findingsIn("HEAD~...other")).toEqual([]);
});
