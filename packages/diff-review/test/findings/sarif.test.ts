import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { createRepository } from "@pugi/testkit/repository";
import { scratchFolder } from "@pugi/testkit/scratch";
import { expect, test } from "vitest";
import { numbered, report, run, view } from "../drive.ts";

function save(content) {
  const path = join(scratchFolder("sarif"), "report.sarif");
  writeFileSync(path, content);
  return ["--findings", path];
}

const sarif = (results, more = {}) =>
  save(
    `\ufeff${JSON.stringify({ version: "2.1.0", runs: [{ tool: { driver: DRIVER }, results, ...more }] })}`,
  );
const at = (artifactLocation, region = { startLine: 2 }) => ({
  message: { text: "Bad" },
  locations: [{ physicalLocation: { artifactLocation, region } }],
});
const DRIVER = {
  name: "lint",
  rules: [
    {
      id: "no-x",
      defaultConfiguration: { level: "error" },
      messageStrings: { m: { text: "Not {0}" } },
    },
  ],
};

test("a result is found however its tool spells the place", async () => {
  const repository = createRepository({ "src/a b.js": numbered(9) });
  const results = [
    at({ uri: "src/a%20b.js" }),
    at({ uri: "./src\\a b.js", uriBaseId: "%SRCROOT%" }),
    at({ uri: pathToFileURL(repository.path("src/a b.js")).href }),
    at({ uri: `FILE://localhost/${repository.root}/lib/../src/a%20b.js` }),
    at({ uri: "a%20b.js", uriBaseId: "SRC" }),
    at({ index: 0 }),
    at({ uri: "src/a b.js" }, { startLine: 7, endLine: null, snippet: { text: "line 2" } }),
  ];
  const flags = sarif(results, {
    originalUriBaseIds: { SRC: { uri: "src/" } },
    artifacts: [{ location: { uri: "src/a b.js" } }],
  });
  const { findings } = await report(repository, flags);
  expect(findings.map(({ path, line }) => `${path}:${line}`)).toEqual(
    results.map(() => "src/a b.js:2"),
  );
});

test.each([
  ["this checkout", (root) => `file://${root}`],
  ["another checkout", () => "file:///home/runner/work/shop/shop"],
  ["Windows", () => "D:\\a\\shop"],
])("in a report from %s, a file elsewhere is not taken for its namesake", async (_, baseOf) => {
  const repository = createRepository({ "a.js": numbered(9), "src/b.js": numbered(9) });
  const base = baseOf(repository.root);
  const uris = [`${base}/a.js`, `${base}/src/b.js`, `${base}/gone/a.js`, "/usr/lib/node/a.js"];
  const { findings } = await report(repository, sarif(uris.map((uri) => at({ uri }))));
  expect(findings.map(({ path }) => path).toSorted()).toEqual(["", "", "a.js", "src/b.js"]);
});

test("a result in an ignored file is named, and the file is not drawn", async () => {
  const repository = createRepository({ ".gitignore": ".env\nkeys/\n" });
  const secret = "secret\nsecret\n";
  repository.write({ ".env": secret, "new/.env": secret, "keys/a": secret, ".git/token": secret });
  const uris = [".env", "new/.env", "keys/a", ".git/token", "a%00b", "x".repeat(300)];
  const words = sarif(uris.map((uri) => at({ uri })));
  const { ui, close } = await view(repository, { words, height: 60 });
  expect(ui.text()).toMatch(/keys\/a:2.*ignored or not here/);
  expect(ui.text()).not.toContain("secret");
  await close("Q");
});

test("lines that the findings push off the first screen do not count as reviewed", async () => {
  const repository = createRepository({ "a.js": "old\n" });
  repository.write({ "a.js": numbered(18) });
  const words = sarif([at({ uri: "a.js" }), at({ uri: "a.js" }), at({ uri: "gone.js" })]);
  const { ui, close } = await view(repository, { words, width: 80, height: 24 });
  expect(ui.text()).toMatch(/^.*\n.Whole review/);
  expect(ui.text()).not.toContain("line 18");
  await close("q");
  expect((await report(repository)).files).toHaveLength(1);
});

test("levels, templates and states follow the standard, and no file outside is read", async () => {
  const repository = createRepository({ "a.js": numbered(9) });
  const [, outside] = save("secret\nsecret\n");
  const here = (title, more) => ({ ...at({ uri: "a.js" }), message: { text: title }, ...more });
  const flags = sarif([
    here("", { ruleIndex: 0, message: { id: "m", arguments: ["this"] } }),
    here("Passed", { kind: "pass" }),
    here("Suppressed", { suppressions: [{ kind: "inSource", justification: "Known" }] }),
    here("Still open", { level: "note", suppressions: [{ status: "rejected" }] }),
    here("Gone", { baselineState: "absent" }),
    { ...at({ uri: `../../../..${outside}` }), message: { text: "Outside" } },
  ]);
  const { findings } = await report(repository, flags);
  expect(
    findings
      .map(({ title, severity, state, path }) => [title, severity, state, path].join())
      .toSorted(),
  ).toEqual([
    "Gone,warning,fixed,a.js",
    "Not this,error,open,a.js",
    "Outside,warning,open,",
    "Still open,note,open,a.js",
    "Suppressed,warning,dismissed,a.js",
  ]);
});

test("a result can be dismissed for good, reopened, and sent", async () => {
  const repository = createRepository({ "a.js": numbered(9) });
  const words = sarif([{ ...at({ uri: "a.js" }), ruleId: "no-x" }]);
  const first = await view(repository, { words });
  expect(first.ui.text()).toMatch(/line 2\n.*error from lint +open.*\n.*Bad\n.*Rule .?no-x/);
  first.ui.type("]txFalse alarm");
  first.ui.press("enter");
  await first.ui.waitFor("Dismissed;");
  await first.close("q");
  expect((await report(repository, words)).findings).toMatchObject([
    { state: "dismissed", reason: "False alarm" },
  ]);

  const { ui, close } = await view(repository, { words });
  ui.type("X]tx");
  await ui.waitFor("1 finding");
  expect((await close("a", "Z", "Z")).text).toMatch(
    /A finding \(error from lint\).*Bad[^]*Please fix this/,
  );
});

test.each([
  ["not JSON", "<xml/>", "it is not JSON"],
  ["another JSON", '{"results": []}', "is not SARIF 2.1 (runs:"],
])("a file that is %s is an error that says so", async (_, content, message) => {
  const result = await run(createRepository({ "a.js": "1\n" }), save(content));
  expect(result).toMatchObject({ exitCode: 2, text: expect.stringContaining(message) });
});
