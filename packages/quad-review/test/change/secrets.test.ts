import { generateKeyPairSync } from "node:crypto";
import { statSync } from "node:fs";
import { steps } from "@pugi/testkit/model/script";
import { createRepository } from "@pugi/testkit/repository";
import { expect, test } from "vitest";
import { bySeat, CLEAN, finding } from "../replies.ts";
import { editedRepository, everythingSent, gate, model, setEnv } from "../scene.ts";

// Assembled here, so that no scanner takes this file for a leak.
const RANDOM = "q7Zr2LmX9vKp4TnB8wYc3HdF6jSg1AeU5oRiN0tQ";
const MARK = "[REDACTED]";
const GITHUB = `ghp_${RANDOM.slice(0, 36)}`;
const PEM = generateKeyPairSync("rsa", { modulusLength: 2048 }).privateKey.export({
  type: "pkcs8",
  format: "pem",
});
const PEM_BODY = PEM.split("\n").filter((line) => line.length >= 12 && !line.startsWith("-"));

async function everythingKept(repo, words = []) {
  const report = await gate(repo, words);
  const log = repo.read(`.pugi/quad-review-log/${report.id}.run.json`);
  return { report, text: everythingSent() + JSON.stringify(report) + log };
}

test.each([
  ["a GitHub token", `const token = "${GITHUB}";`, GITHUB],
  [
    "one that asks to be overlooked",
    `const token = "${GITHUB}"; // secretlint-${"disable"}-line`,
    GITHUB,
  ],
  ["the whole of an AWS secret", `AWS_SECRET_ACCESS_KEY = "${RANDOM}"`, RANDOM.slice(-8)],
  ["an AWS key id", `id = "AKIA${"Q7ZR2LMX9VKP4TNB"}"`, "Q7ZR2LMX9VKP4TNB"],
  ["a Google key", `key = "AIza${RANDOM.slice(0, 35)}"`, RANDOM.slice(0, 35)],
  ["a database password", `url = "postgres://${"app"}:${RANDOM}@db.internal:5432/app"`, RANDOM],
  ["a Redis password", `url = "redis://:${RANDOM}@cache:6379"`, RANDOM],
  ["a private key", `const key = \`${PEM}\`;`, PEM_BODY[3]],
])("%s is reported, and neither sent nor logged", async (_, line, secret) => {
  const repo = editedRepository();
  repo.write({ "config.ts": `// settings\n${line}\n` });
  model.play(bySeat({ claude: finding("P3", { file: "config.ts" }) }));

  const { report, text } = await everythingKept(repo);

  expect(report).toMatchObject({ verdict: "BLOCK", secrets: [{ file: "config.ts" }] });
  expect(text).toContain("[REDACTED]");
  expect(text).not.toContain(secret);
});

test("a secret that was already there is redacted but not reported", async () => {
  const repo = createRepository({
    "a.py": `one = 1\nKEY = """${PEM}"""\ntoken = "${GITHUB}"\ntwo = 2\n`,
  });
  repo.write({ "a.py": `one = 11\nKEY = """${PEM}"""\ntwo = 22\n` });

  const { report, text } = await everythingKept(repo);

  expect(report).toMatchObject({ verdict: "PASS", secrets: [] });
  expect([GITHUB, ...PEM_BODY].filter((secret) => text.includes(secret))).toEqual([]);
});

test("commit titles, guidance and the user's own keys are redacted too", async () => {
  setEnv({ PUGI_API_KEY: RANDOM.slice(5, 25) });
  const repo = editedRepository({ ".pugi/review.md": `Use ghp_${RANDOM.slice(1, 37)}\n` });
  repo.git("checkout", "--quiet", "-b", "feature");
  repo.commit(`Try ${GITHUB}`, { "b.ts": `call("${RANDOM.slice(5, 25)}");\n` });

  const { report, text } = await everythingKept(repo);

  expect(text).not.toContain(RANDOM.slice(5, 25));
  expect(report.secrets).toMatchObject([
    { file: "b.ts", line: 1, kind: "the value of PUGI_API_KEY" },
    { kind: "github" },
    { kind: "the value of PUGI_API_KEY" },
  ]);
});

test("a key file is withheld and pointed out", async () => {
  const repo = editedRepository();
  repo.write({ ".env": "PASSWORD=hunter2\n", ".env.example": "PASSWORD=changeme\n" });

  const { report, text } = await everythingKept(repo);

  expect(report).toMatchObject({
    verdict: "BLOCK",
    secrets: [{ file: ".env" }],
    skipped: [{ path: ".env" }],
  });
  expect(text).not.toContain("hunter2");
  expect(text).toContain("changeme");
});

test("the log is private", { tags: "unix" }, async () => {
  const repo = editedRepository();
  const { report } = await everythingKept(repo);
  expect(statSync(repo.path(`.pugi/quad-review-log/${report.id}.run.json`)).mode & 0o777).toBe(
    0o600,
  );
});

test("redacting an address hides no code beside it, and breaks no reply that has one", async () => {
  const address = (host, password = RANDOM) => `mysql://${"root"}:${password}@${host}.internal/app`;
  const repo = editedRepository();
  repo.write({ "b.js": `a="${address("one")}";dropAll();b="${address("two")}"\n` });
  model.play(bySeat({ claude: finding("P0", { fix: `Use "${address("three")}" there` }) }));

  const { report, text } = await everythingKept(repo);

  expect(everythingSent()).toContain(
    `a="${address("one", MARK)}";dropAll();b="${address("two", MARK)}"`,
  );
  expect(report.findings[0].fix).toBe(`Use "${address("three", MARK)}" there`);
  expect(text).not.toContain(RANDOM);
});

test("a secret in a UTF-16 file, far down a file or in a binary key file is reported", async () => {
  const repo = editedRepository();
  repo.write({
    "cert.p12": Buffer.alloc(100),
    "long.ts": `${"\n".repeat(2500)}key = "ghp_${RANDOM.slice(1, 37)}"`,
    "setup.txt": Buffer.from(`\ufefftoken = "${GITHUB}"\r\n`, "utf16le"),
  });

  const { report, text } = await everythingKept(repo);

  expect(report.secrets).toMatchObject([
    { file: "cert.p12" },
    { file: "long.ts", line: 2501 },
    { file: "setup.txt", line: 1 },
  ]);
  expect(text.replaceAll("␀", "")).not.toContain(RANDOM.slice(1, 36));
});

const KEY_FILES = [
  ".kube/config",
  ".docker/config.json",
  "ops/.aws/credentials",
  "id_rsa_deploy",
  "prod.env.bak",
  "terraform.tfvars.json",
  ".yarnrc.yml",
];

test("key files are withheld, in folders of keys and as copies too", async () => {
  const repo = editedRepository();
  repo.write(Object.fromEntries(KEY_FILES.map((path) => [path, "anything at all\n"])));
  const { report, text } = await everythingKept(repo, ["--reviewers", "claude"]);
  const skipped = KEY_FILES.toSorted().map((path) => ({ path, reason: "key file, withheld" }));
  expect(report).toMatchObject({ secrets: [], skipped });
  expect(text).not.toContain("anything at all");
});

test("a value that only looks like a secret is redacted and noted, and the code around it is read", async () => {
  const repo = editedRepository();
  repo.write({
    ".env.sh": `export DB_PASSWORD=${RANDOM.slice(0, 20)}\n`,
    ".npmrc": `_auth=${RANDOM.slice(10, 30)}\n`,
    "compose.yml": `db:\n  POSTGRES_PASSWORD: ${RANDOM.slice(20)}\n`,
  });
  const { report, text } = await everythingKept(repo);
  expect(report).toMatchObject({ verdict: "PASS", secrets: [], skipped: [] });
  expect(report.notes).toContainEqual(
    expect.stringContaining(".env.sh:1, .npmrc:1, compose.yml:2"),
  );
  expect(everythingSent()).toContain("export DB_PASSWORD=[REDACTED]");
  expect([0, 10, 20].filter((at) => text.includes(RANDOM.slice(at, at + 20)))).toEqual([]);
});

test("a secret that a later commit or edit removes is reported with the commit that holds it", async () => {
  const repo = createRepository({ "a.ts": "a\n" });
  repo.git("checkout", "--quiet", "-b", "feature");
  const commit = repo.commit("Try", { "a.ts": `a\nuse("${GITHUB}");\n` });
  expect((await gate(repo, ["--offline"])).secrets).toMatchObject([{ file: "a.ts", line: 2 }]);

  const secrets = [{ file: "a.ts", line: 2, commit }];
  repo.write({ "a.ts": "a\nuse(token);\n" });
  expect((await gate(repo, ["--offline"])).secrets).toMatchObject(secrets);
  repo.commit("Take the token out");
  expect((await gate(repo, ["--offline", "main...feature"])).secrets).toMatchObject(secrets);
  expect((await gate(repo, ["--offline", "--commit", "HEAD"])).secrets).toEqual([]);
});

test("a staged secret blocks offline, and so does one that leaves the whole diff empty", async () => {
  const repo = createRepository({ "a.ts": "a\n" });
  repo.git("checkout", "--quiet", "-b", "feature");
  repo.write({ "b.ts": `use("${GITHUB}");\n` });
  repo.git("add", "b.ts");
  const blocked = { verdict: "BLOCK", exitCode: 1, findings: [{ severity: "P0", file: "b.ts" }] };
  expect(await gate(repo, ["--offline", "--staged"])).toMatchObject(blocked);

  repo.commit("Try");
  repo.commit("Take it out", { "b.ts": null });
  expect(await gate(repo, ["--offline", "main...feature"])).toMatchObject(blocked);
});

test("a secret that moves to another file, or goes and comes back, is not new", async () => {
  const line = `use("${GITHUB}");\n`;
  const repo = createRepository({ "a.ts": `a\n${line}`, "b.ts": "b\n" });
  repo.git("checkout", "--quiet", "-b", "feature");
  repo.commit("Take it out", { "a.ts": "a\n" });
  repo.commit("Put it elsewhere", { "b.ts": `b\n${line}` });
  expect((await gate(repo, ["--offline"])).secrets).toEqual([]);
});

test("a secret in a file's name is reported, and each such file is still reviewed", async () => {
  const other = `ghp_${RANDOM.slice(2, 38)}`;
  const repo = editedRepository();
  repo.write({ [`${GITHUB}.ts`]: "first();\n", [`${other}.ts`]: "second();\n" });
  repo.write({ [`${GITHUB}/logo.png`]: Buffer.alloc(10) });

  const { report, text } = await everythingKept(repo);

  expect(report.verdict).toBe("BLOCK");
  expect(new Set(report.findings.map(({ title }) => title))).toEqual(
    new Set(["A new secret (github) in a file name"]),
  );
  expect(everythingSent()).toMatch(/(?=[^]*first\(\))[^]*second\(\)/);
  expect([GITHUB, other].filter((secret) => text.includes(secret))).toEqual([]);
});

test("a secret in an old name is hidden from renames and lookups, and is not new", async () => {
  const other = `ghp_${RANDOM.slice(2, 38)}`;
  const repo = editedRepository({ [`${GITHUB}.ts`]: "first();\n", [`${other}.ts`]: "second();\n" });
  repo.git("mv", `${GITHUB}.ts`, "first.ts");
  const toolCalls = [
    { name: "ls", input: {} },
    { name: "find", input: { pattern: "*.ts" } },
    { name: "grep", input: { pattern: "second" } },
  ];
  model.play(steps({ toolCalls }, CLEAN));

  const { report, text } = await everythingKept(repo, ["--reviewers", "claude"]);

  const { raw, toolResults } = model.requests.at(-1);
  expect(report).toMatchObject({ verdict: "PASS", secrets: [] });
  expect(toolResults).toEqual(toolCalls.map(() => expect.stringContaining(MARK)));
  expect([GITHUB, other].filter((secret) => (text + raw).includes(secret))).toEqual([]);
});

test("a secret in a name that a later commit removes is reported with its commit", async () => {
  const repo = editedRepository();
  repo.git("checkout", "--quiet", "-b", "feature");
  const commit = repo.commit("Try", { [GITHUB]: "text\n" });
  repo.commit("Take it out", { [GITHUB]: null });
  expect((await gate(repo, ["--offline"])).secrets).toMatchObject([{ commit }]);
});

test("a secret in a commit message blocks until the commit is reworded", async () => {
  const repo = editedRepository();
  repo.git("checkout", "--quiet", "-b", "feature");
  repo.git("commit", "--quiet", "--all", "--allow-empty-message", "--message", "");
  const commit = repo.commit(`Divide\n\nTested with ${GITHUB}.`);

  const { report, text } = await everythingKept(repo);
  expect(report).toMatchObject({
    verdict: "BLOCK",
    secrets: [{ commit }],
    findings: [{ title: "A new secret (github) in a commit message" }],
  });
  expect(text).not.toContain(GITHUB);

  const reworded = `Divide\n\nTested with DB_PASSWORD=${RANDOM.slice(0, 20)}`;
  repo.git("commit", "--quiet", "--amend", "--allow-empty", "--message", reworded);
  expect(await gate(repo)).toMatchObject({
    verdict: "PASS",
    notes: [expect.stringContaining("may be secret: the message of commit")],
  });
});
