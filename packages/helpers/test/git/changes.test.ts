import { chmodSync, readFileSync, symlinkSync, utimesSync, writeFileSync } from "node:fs";
import { createRepository } from "@pugi/testkit/repository";
import * as fc from "fast-check";
import { expect, test, vi } from "vitest";
import { readChanges } from "../../src/git/changes.ts";
import { emptyTree, openRepository } from "../../src/git/repository.ts";

async function changesIn(repo, head = "worktree") {
  const base = repo.git("rev-parse", "HEAD");
  return (await readChanges(await openRepository(repo.root), { base, head })).files;
}

const linesOf = (file) => file.hunks.flatMap((hunk) => hunk.lines);
const IMAGE = Buffer.from(Array.from({ length: 4000 }, (_, index) => (index * 7) % 256));

test("the working tree includes untracked files, and reading it writes nothing", async () => {
  const repo = createRepository({
    "a.txt": "one\n",
    "touched.txt": "same\n",
    ".gitignore": "*.log\n",
  });
  repo.write({ "a.txt": "two\n", "new.txt": "new\n", "empty.txt": "", "debug.log": "x\n" });
  utimesSync(repo.path("touched.txt"), 1, 1);
  const state = () => [readFileSync(repo.path(".git/index")), repo.git("count-objects")];
  const before = state();

  const files = await changesIn(repo);

  expect(files.map((file) => [file.path, file.status, file.untracked, linesOf(file)])).toEqual([
    ["a.txt", "modified", false, ["-one", "+two"]],
    ["empty.txt", "added", true, []],
    ["new.txt", "added", true, ["+new"]],
  ]);
  expect(state()).toEqual(before);
});

test("a repository without commits is compared with the empty tree", async () => {
  const repo = createRepository();
  repo.write({ "a.txt": "one\n" });
  const repository = await openRepository(repo.root);
  const { files } = await readChanges(repository, {
    base: emptyTree(repository),
    head: "worktree",
  });
  expect(files.map(linesOf)).toEqual([["+one"]]);
});

test("neither git settings nor inherited variables change the result", async () => {
  const repo = createRepository({ "old.txt": "a\n\nb\nc\nd\n" });
  repo.write({ "old.txt": null, "né w.txt": "a\n\nb\nc\ne\n" });
  const plain = await changesIn(repo);
  const settings =
    "noprefix=true mnemonicPrefix=true external=echo renames=false suppressBlankEmpty=true";
  for (const setting of settings.split(" ")) repo.git("config", ...`diff.${setting}`.split("="));
  repo.git("config", "color.ui", "always");
  repo.git("config", "core.quotePath", "false");
  vi.stubEnv("GIT_EXTERNAL_DIFF", "echo");
  vi.stubEnv("GIT_INDEX_FILE", "/nonexistent");

  expect(await changesIn(repo)).toEqual(plain);
  expect(plain).toMatchObject([{ status: "renamed", oldPath: "old.txt", path: "né w.txt" }]);
  vi.unstubAllEnvs();
});

test.each(["worktree", "index"])(
  "attributes and NUL bytes hide no source in the %s",
  async (head) => {
    const repo = createRepository({ "a.js": "ok\n" });
    repo.write({
      ".gitattributes": "*.js -diff\nrun binary\n",
      "a.js": "evil()\n",
      "b.py": `# ${"\0".repeat(500)}\nevil()\n`,
      run: "evil\n",
      "logo.png": IMAGE,
    });
    if (head === "index") repo.git("add", "--all");

    const files = await changesIn(repo, head);

    const shown = files.filter((file) => linesOf(file).some((line) => line.startsWith("+evil")));
    expect(shown.map((file) => file.path)).toEqual(["a.js", "b.py", "run"]);
    expect(files.filter((file) => file.binary).map((file) => file.path)).toEqual(["logo.png"]);
  },
);

test("a new binary beside a deleted file is read from the working tree", async () => {
  const repo = createRepository({ "gone.txt": "text\n" });
  repo.write({ "gone.txt": null, "logo.png": IMAGE });
  expect(await changesIn(repo)).toMatchObject([{ status: "deleted" }, { binary: true }]);
});

test("a file that is only announced with add -N is not staged", async () => {
  const repo = createRepository({});
  repo.write({ "later.txt": "text\n" });
  repo.git("add", "-N", "later.txt");
  expect(await changesIn(repo, "index")).toEqual([]);
  expect(await changesIn(repo)).toMatchObject([{ path: "later.txt", status: "added" }]);
});

test("modes, links and nested repositories are reported", { tags: "unix" }, async () => {
  const repo = createRepository({ link: "text\n", "run.sh": "true\n" });
  repo.write({ link: null });
  symlinkSync("run.sh", repo.path("link"));
  chmodSync(repo.path("run.sh"), 0o755);
  repo.git("init", "--quiet", "nested");
  const comparison = { base: repo.git("rev-parse", "HEAD"), head: "worktree" };

  expect(await readChanges(await openRepository(repo.root), comparison)).toMatchObject({
    files: [
      { path: "link", oldMode: "100644", newMode: "120000" },
      { path: "run.sh", oldMode: "100644", newMode: "100755", hunks: [] },
    ],
    nestedRepositories: ["nested/"],
  });
});

test("any name and any content reach the right file", { tags: "unix" }, async () => {
  const pieces = [
    "a",
    " ",
    '"',
    "\\",
    "\n",
    "\t",
    "\r",
    "日",
    "\x1b",
    "*",
    ":",
    "\u2028",
    "diff --git ",
    "--- ",
  ];
  const text = fc.string({ unit: fc.constantFrom(...pieces), minLength: 1, maxLength: 8 });
  const contents = Object.fromEntries(
    await fc.sample(fc.tuple(text, text), { seed: 1, numRuns: 150 }),
  );
  const repo = createRepository({});
  for (const [name, content] of Object.entries(contents)) repo.write({ [name]: `${content}\n` });

  const read = (await changesIn(repo)).map((file) => {
    return [
      file.path,
      linesOf(file)
        .map((line) => line.slice(1))
        .join("\n"),
    ];
  });

  expect(Object.fromEntries(read)).toEqual(contents);
});

test(
  "names that are not UTF-8 stay apart, and their text is told from their binaries",
  { tags: "linux" },
  async () => {
    const repo = createRepository({ ".gitattributes": "*.js -diff\n" });
    const contents = { "a\xfe.js": "one();\n", "a\xff.js": "two();\n", "b\xff": IMAGE };
    for (const [name, content] of Object.entries(contents)) {
      writeFileSync(Buffer.from(repo.path(name), "latin1"), content);
    }
    expect(
      (await changesIn(repo)).map((file) => [file.path, file.rawPaths, linesOf(file)]),
    ).toEqual([
      ["a\\xfe.js", ["a\xfe.js"], ["+one();"]],
      ["a\\xff.js", ["a\xff.js"], ["+two();"]],
      ["b\\xff", ["b\xff"], []],
    ]);
  },
);

test("text is revealed in more files than one command is given", async () => {
  const repo = createRepository({ ".gitattributes": "*.js -diff\n" });
  const names = Array.from({ length: 201 }, (_, index) => `${index}.js`);
  repo.write(Object.fromEntries(names.map((name) => [name, "go();\n"])));
  expect((await changesIn(repo)).flatMap(linesOf)).toEqual(names.map(() => "+go();"));
});

test("a failed git call is an error, not an empty change", async () => {
  const repository = await openRepository(createRepository({ a: "a\n" }).root);
  const comparison = { base: "1".repeat(40), head: "worktree" };
  await expect(readChanges(repository, comparison)).rejects.toThrow("git diff-index failed");
});

test("in the hook of `git commit -a`, what is staged is what is being committed", async () => {
  const repo = createRepository({ "a.txt": "one\n" });
  repo.write({ "a.txt": "two\n" });
  repo.git("add", "a.txt");
  writeFileSync(repo.path(".git/next-index-1.lock"), readFileSync(repo.path(".git/index")));
  repo.git("reset", "--quiet");

  vi.stubEnv("GIT_INDEX_FILE", repo.path(".git/next-index-1.lock"));
  expect((await changesIn(repo, "index")).map(linesOf)).toEqual([["-one", "+two"]]);
  expect(await changesIn(createRepository({ "b.txt": "b\n" }), "index")).toEqual([]);
  vi.unstubAllEnvs();
});

test("a script that is half NUL bytes, as UTF-16 is, still has its lines", async () => {
  const repo = createRepository({});
  repo.write({ "deploy.ps1": Buffer.from("Remove-Item *", "utf16le") });
  const [file] = await changesIn(repo);
  expect(linesOf(file)[0].replaceAll("\0", "")).toBe("+Remove-Item *");
});
