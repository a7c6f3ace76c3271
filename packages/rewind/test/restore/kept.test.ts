import { rmSync } from "node:fs";
import { userOptionsPath } from "@pugi/toolkit/options/load";
import { writePrivate } from "@pugi/toolkit/storage/files";
import { expect, onTestFinished, test } from "vitest";
import { spare } from "../../src/helpers/snapshot/spared.ts";
import { expectRoundTrip, Project } from "../project.ts";

async function setQuadReviewOptions(text: string): Promise<void> {
  await writePrivate(userOptionsPath("quad-review"), text);
  onTestFinished(() => rmSync(userOptionsPath("quad-review")));
}

test("quad-review's records stay where the user's options put them", async () => {
  const project = Project.create({ a: "a" });
  const options = {
    overrideSentinel: "./skip",
    overrideLogFile: project.path("journal"),
    logDir: "runs/",
    timeoutSeconds: 5,
  };
  await setQuadReviewOptions(JSON.stringify(options));
  const scenario = {
    setup: "echo why > skip; echo 1 > journal",
    change: "rm skip; echo 2 >> journal; mkdir runs; echo r > runs/one; echo x > a",
    stays: ["skip", "journal", "runs"],
  };
  await expectRoundTrip(scenario, project);
});

test("and where it has said that they are, which covers --config and a host's options", async () => {
  const project = Project.create({ a: "a" });
  await spare([project.path("skip"), project.path("audit/journal"), project.path("../a")]);
  const scenario = {
    setup: "echo why > skip",
    change: "rm skip; mkdir audit; echo 1 > audit/journal; echo x > a",
    stays: ["skip", "audit"],
  };
  await expectRoundTrip(scenario, project);
});

test("nothing is restored while those options cannot be read", async () => {
  const project = Project.create({ a: "old" });
  const id = await project.checkpoint();
  project.write({ a: "new" });
  await setQuadReviewOptions('{ "logDir": 1 }');

  const { text } = await project.run(["restore", id, "--yes"]);
  expect(text).toMatch(/quad-review\.json: "logDir" is not valid/);
  expect(project.read("a")).toBe("new");
});
