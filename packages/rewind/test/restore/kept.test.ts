import { rmSync } from "node:fs";
import { userOptionsPath } from "@pugi/toolkit/options/load";
import { writePrivate } from "@pugi/toolkit/storage/files";
import { onTestFinished, test } from "vitest";
import { protectPaths } from "../../src/helpers/snapshot/protected-paths.ts";
import { expectRoundTrip, Project } from "../project.ts";

async function setQuadReviewOptions(text: string): Promise<void> {
  await writePrivate(userOptionsPath("quad-review"), text);
  onTestFinished(() => rmSync(userOptionsPath("quad-review")));
}

test("the paths that another plugin has protected stay as they are", async () => {
  const project = Project.create({ a: "a" });
  await protectPaths([project.path("skip"), project.path("audit/journal"), project.path("../a")]);
  const scenario = {
    setup: "echo why > skip",
    change: "rm skip; mkdir audit; echo 1 > audit/journal; echo x > a",
    stays: ["skip", "audit"],
  };
  await expectRoundTrip(scenario, project);
});

test.each(["{ not JSON", '{ "logDir": 1 }'])(
  "%s in quad-review's options does not stop a restore",
  async (text) => {
    await setQuadReviewOptions(text);
    await expectRoundTrip({
      change: "echo x > a; mkdir .pugi; echo 1 > .pugi/quad-review-overrides.jsonl",
      stays: [".pugi"],
    });
  },
);
