import { createRepository } from "@pugi/testkit/repository";
import { expect, test } from "vitest";
import { bySeat, CLEAN, finding, httpError } from "../replies.ts";
import { editedRepository, everythingSent, gate, model, run } from "../scene.ts";

const CLAUDE = ["--reviewers", "claude"];
const lines = (amount, name = "line") =>
  Array.from({ length: amount }, (_, index) => `const ${name}${index} = ${index};\n`).join("");

test("a fault behind a file as large as a request still blocks, and an unread part is INCOMPLETE", async () => {
  const repo = editedRepository();
  repo.write({ "a.txt": lines(100), "z.js": "defect();\n" });
  const options = { maxDiffBytes: lines(100).length };

  model.play(({ user }) => (user.includes("defect()") ? httpError(400) : CLEAN));
  const unread = await gate(repo, CLAUDE, options);
  expect(unread).toMatchObject({
    verdict: "INCOMPLETE",
    reviewers: [{ unread: expect.arrayContaining(["z.js"]) }],
  });

  model.play(({ user }) =>
    user.includes("defect()") ? finding("P0", { file: "z.js", line: 1 }) : CLEAN,
  );
  expect((await gate(repo, CLAUDE, options)).verdict).toBe("BLOCK");
});

test("every line of a 2 MB diff is sent once", async () => {
  const repo = createRepository({});
  repo.write({ "big.ts": lines(20_000, "x".repeat(80)) });
  expect((await gate(repo, CLAUDE)).verdict).toBe("PASS");
  const sent = everythingSent().match(/ = \d+;/g);
  expect([sent.length, new Set(sent).size]).toEqual([20_000, 20_000]);
});

test("a change past the total limit is refused before any call", async () => {
  const result = await run(editedRepository(), [], { maxTotalBytes: 50 });
  expect(result).toMatchObject({
    exitCode: 3,
    text: expect.stringContaining(
      "past the limit of 50; nothing was sent. Its largest file is a.ts",
    ),
  });
  expect(model.requests).toEqual([]);
  expect((await gate(editedRepository(), ["--offline"], { maxTotalBytes: 50 })).exitCode).toBe(0);
});

test("a huge file is refused offline too, and once ignored is listed without being parsed", async () => {
  const repo = editedRepository();
  repo.write({ "dump.sql": `${"x".repeat(999)}\n`.repeat(33_000) });
  const refused = await run(repo, ["--offline"]);
  expect(refused).toMatchObject({
    exitCode: 3,
    text: expect.stringContaining("largest file is dump.sql"),
  });

  const { skipped } = await gate(repo, ["--offline"], { ignore: ["dump.sql"] });
  expect(skipped).toEqual([
    { path: "dump.sql", reason: "ignore option, too large to search for secrets" },
  ]);
});

test("millions of short lines are refused before they fill the memory", async () => {
  const repo = editedRepository();
  repo.write({ "labels.csv": "1\n".repeat(2_100_000) });
  expect(await run(repo, ["--offline"])).toMatchObject({
    exitCode: 3,
    text: expect.stringContaining("2,000,000; nothing was sent. Its largest file is labels.csv"),
  });
});

test("lock files, binaries and ignored paths are listed, and the source is sent", async () => {
  const repo = editedRepository();
  repo.write({
    "a/package-lock.json": lines(15_000, "locked"),
    "logo.png": Buffer.alloc(100),
    "gen/deep/api.ts": "generated\n",
    "web/app.min.js": "generated\n",
  });
  const report = await gate(repo, CLAUDE, { ignore: ["gen/", "*.min.js"], maxTotalBytes: 1000 });

  expect(report.skipped).toEqual([
    { path: "a/package-lock.json", reason: "lock file" },
    { path: "gen/deep/api.ts", reason: "ignore option" },
    { path: "logo.png", reason: "binary" },
    { path: "web/app.min.js", reason: "ignore option" },
  ]);
  expect(model.requests).toHaveLength(1);
  expect(everythingSent()).not.toMatch(/locked|generated/);
});

test("a change of which every file is skipped is WARN", async () => {
  const repo = createRepository({});
  repo.write({ "yarn.lock": "x\n" });
  expect(await gate(repo)).toMatchObject({
    verdict: "WARN",
    summary: "WARN: every changed file was skipped",
  });
  expect(model.requests).toEqual([]);
});

test("attributes, a NUL byte or a name that looks like a key file hide no source", async () => {
  const repo = editedRepository();
  repo.write({
    ".gitattributes": "*.ts -diff\n",
    "b.js": "// \0\nsteal();\n",
    ".env.js": "hidden();\n",
  });
  await gate(repo, CLAUDE);
  for (const code of ["divide(a, 0)", "// ␀", "steal();", "hidden();"]) {
    expect(everythingSent()).toContain(code);
  }
});

test("a file is reviewed under its true name", async () => {
  const repo = editedRepository();
  repo.write({ "Ávila/pay.py": "pay()\n" });
  model.play(bySeat({ claude: finding("P1", { file: "Ávila/pay.py", line: 1 }) }));
  expect((await gate(repo, CLAUDE)).findings).toMatchObject([
    { file: "Ávila/pay.py", inDiff: true },
  ]);
  expect(everythingSent()).toContain("=== Ávila/pay.py (added)");
});

test("a move is one line of notice, and with an edit only that hunk", async () => {
  const repo = createRepository({ "old.ts": lines(1000) });
  repo.git("mv", "old.ts", "new.ts");
  await gate(repo, CLAUDE);
  expect(model.requests[0].user).toMatch(/\n=== new.ts \(renamed from old.ts\)\nEND/);

  repo.write({ "new.ts": lines(1000).replace("= 500;", "= -1;") });
  await gate(repo, CLAUDE);
  expect(model.requests[1].user.match(/const line/g)).toHaveLength(22);
});

test("a BOM and CRLF are not shown, but a mix of line ends is", async () => {
  const repo = createRepository({});
  repo.write({ "mixed.ts": "one();\r\ntwo();\n", "windows.ts": "\ufeffthree();\r\nfour();" });
  await gate(repo, CLAUDE);
  expect(everythingSent()).toContain("one();␍\n");
  expect(everythingSent()).toContain("+ three();\n");
});

test("uncommitted work in a submodule is listed, and is not taken for no change", async () => {
  const library = createRepository({ "a.ts": "one();\n" });
  const repo = createRepository({});
  repo.git("-c", "protocol.file.allow=always", "submodule", "add", library.root, "my lib");
  repo.commit("Add the library");
  repo.write({ "my lib/a.ts": "two();\n" });
  expect(await gate(repo, CLAUDE)).toMatchObject({
    verdict: "WARN",
    skipped: [{ path: "my lib/", reason: "uncommitted work in a submodule" }],
  });
});
