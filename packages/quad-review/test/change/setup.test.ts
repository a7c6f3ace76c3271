import { join } from "node:path";
import { pugiHome } from "@pugi/host/storage/home";
import { writeFiles } from "@pugi/testkit/repository";
import { scratchFolder } from "@pugi/testkit/scratch";
import { expect, test } from "vitest";
import { editedRepository, gate, run, setEnv } from "../scene.ts";

const FILE = ".pugi/quad-review.json";
const seatsOf = (report) => report.reviewers.map(({ seat }) => seat);

test("a change cannot weaken its own gate, and the report says that it tried", async () => {
  const repo = editedRepository({
    [FILE]: '\ufeff{\r\n// ours\r\n"reviewers": ["claude", "gemini"],\r\n}',
  });
  repo.write({ [FILE]: '{"reviewers": ["claude"], "ignore": ["**"]}' });
  const report = await gate(repo);
  expect(seatsOf(report)).toEqual(["gemini", "claude"]);
  expect(report).toMatchObject({ skipped: [], notes: [expect.stringContaining(`edits ${FILE}`)] });
});

test.each([
  { logDir: "/tmp" },
  { overrideSentinel: "README.md" },
  { models: { claude: "gateway:x" } },
])("a repository cannot set %j", async (options) => {
  const result = await run(editedRepository({ [FILE]: JSON.stringify(options) }));
  expect(result).toMatchObject({
    exitCode: 2,
    text: expect.stringContaining("a repository may not set"),
  });
});

test("the base's options can name another base", async () => {
  const repo = editedRepository({ [FILE]: '{"diffBaseRef": "develop"}' });
  repo.git("branch", "develop");
  expect((await gate(repo, ["--offline"])).base.name).toBe("merge base with develop");
});

test("later sources win", async () => {
  writeFiles(pugiHome(), { "quad-review.json": '{"reviewers": ["lens"]}' });
  expect(seatsOf(await gate(editedRepository()))).toEqual(["lens"]);
  const repo = editedRepository({ [FILE]: '{"reviewers": ["gemini"]}' });
  expect(seatsOf(await gate(repo))).toEqual(["gemini"]);
  expect(seatsOf(await gate(repo, [], { reviewers: ["claude"] }))).toEqual(["claude"]);
  expect(seatsOf(await gate(repo, ["--reviewers", "lens"], { reviewers: ["claude"] }))).toEqual([
    "lens",
  ]);
});

test.each([
  [{ maxDifBytes: 1 }, 'unknown option "maxDifBytes"'],
  [{ maxDiffBytes: "big" }, '"maxDiffBytes" is not valid'],
  [{ riskyPatternRegex: "(" }, "Invalid regular expression"],
])("%j is an error that names the cause", async (options, message) => {
  expect(await run(editedRepository(), [], options)).toMatchObject({
    exitCode: 2,
    text: expect.stringContaining(message),
  });
});

test("a pugi.config.ts is read, but in CI not from the checkout", async () => {
  const config = `const reviewers: string[] = ["gemini"];
    export default { plugin: [["./node_modules/@pugi/plugin-quad-review", { reviewers, riskyPatternRegex: /x/g }]] };`;
  const repo = editedRepository({ "pugi.config.ts": config });
  expect(seatsOf(await gate(repo, ["--config", "pugi.config.ts"]))).toEqual(["gemini"]);

  setEnv({ CI: "true" });
  repo.commit("Edit");
  const refused = await run(repo, ["--commit", "HEAD", "--config", "pugi.config.ts"]);
  expect(refused).toMatchObject({ exitCode: 2, text: expect.stringContaining("is refused") });

  const outside = scratchFolder();
  writeFiles(outside, { "pugi.config.ts": config });
  expect(
    seatsOf(await gate(repo, ["--commit", "HEAD", "--config", join(outside, "pugi.config.ts")])),
  ).toEqual(["gemini"]);
});
