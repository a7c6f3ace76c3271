import { createRepository } from "@pugi/testkit/repository";
import { UserError } from "@pugi/toolkit/errors";
import * as fc from "fast-check";
import { expect, test } from "vitest";
import { linesOf } from "../../src/change/lines.ts";
import { readPaste } from "../../src/source/paste.ts";

const repository = createRepository({ "a/b c.txt": "one\n\n-- two\nthree\n", gone: "x\n" });
repository.commit("Change things\n\n- a bullet\n--- not a header\n+ nor this", {
  "a/b c.txt": "one\n\n++ 2\nthree\n",
  gone: null,
  "café.txt": "no newline",
});
const diff = (...flags) => `${repository.git("diff", ...flags, "HEAD~", "HEAD")}\n`;
const CLEAN = diff();

function summary(text) {
  return readPaste({ as: "patch", text }).files.map((file) => {
    return [file.path, file.status, ...linesOf(file).map(({ sign, text: line }) => sign + line)];
  });
}

test.for(
  Object.entries({
    "as git prints it": CLEAN,
    "with a byte order mark and CRLF": `\ufeff${CLEAN.replaceAll("\n", "\r\n")}`,
    "with carriage returns alone": CLEAN.replaceAll("\n", "\r"),
    "with a last line of spaces": `${CLEAN}   \n`,
    "with no last line break": CLEAN.trimEnd(),
    "with trailing spaces trimmed": CLEAN.replace(/[ \t]+$/gm, ""),
    "in a Markdown fence": `Look:\n\n\`\`\`diff\n${CLEAN}\`\`\`\n\n- Thanks\n`,
    indented: CLEAN.replace(/^/gm, "    "),
    "indented but for its first line": CLEAN.replace(/^/gm, "    ").trimStart(),
    "quoted in a mail": CLEAN.replace(/^/gm, "> ").replace(/ +$/gm, ""),
    "with the no-break spaces of a web page": CLEAN.replace(/^ /gm, "\u00a0"),
    coloured: diff("--color"),
    "with no prefixes": diff("--no-prefix"),
    "with mnemonic prefixes": diff("--src-prefix=i/", "--dst-prefix=w/"),
    "from git show": repository.git("show", "--stat", "--patch"),
    "from git format-patch": repository.git("format-patch", "-1", "--stdout"),
  }),
)("reads a patch %s", ([, text]) => {
  expect(summary(text)).toEqual([
    ["a/b c.txt", "modified", " one", " ", "--- two", "+++ 2", " three"],
    ["café.txt", "added", "+no newline"],
    ["gone", "deleted", "-x"],
  ]);
});

test("reads the output of diff -u, and a bare hunk", () => {
  const hunk = "@@ -1 +1 @@\n-a\n+b\n";
  const headers = "--- x.c.orig\t2020-01-01 10:00:00\n+++ x.c\t2020-01-02 10:00:00\n";
  expect(summary(headers + hunk)).toEqual([["x.c", "modified", "-a", "+b"]]);
  expect(summary(hunk)).toEqual([["pasted", "modified", "-a", "+b"]]);
});

test("refuses what it could only misread", () => {
  const mail = repository.git("format-patch", "-1", "--stdout");
  expect(() => summary(`${mail}\n${mail}`)).toThrow("more than once");
  expect(() => summary(CLEAN.slice(0, CLEAN.indexOf("+++ 2")))).toThrow("cannot be read");
  expect(() => summary("--- a\n+++ a\n@@ ... @@\n-a\n+b\n")).toThrow("no line numbers");
  expect(() => summary(CLEAN.replace("@@ -1,4 +1,4 @@\n", ""))).toThrow("a/b c.txt");
  expect(() => summary("diff --cc a\n@@@ -1 -1 +1 @@@\n")).toThrow("combined diff");
  expect(() => summary("let a = 1;")).toThrow("no unified diff");
  expect(() => summary(" \n")).toThrow("Nothing was pasted");
});

test("a changed line that is in no hunk is an error, and is never left out unseen", () => {
  const patch = "--- a\n+++ a\n@@ -1 +1 @@\n-a\n+b\n";
  expect(() => summary(`${patch}\n+run()\n${CLEAN}`)).toThrow("in no hunk: +run()");
  expect(() => summary(`${patch}...\n-  check()\n`)).toThrow("in no hunk: -  check()");
  expect(() => summary(`${patch}\n+b\n`)).toThrow("in no hunk: +b");
  expect(() => summary(`${patch}\nAnd:\n${CLEAN.replace(/^/gm, "  ")}`)).toThrow("in no hunk");
});

test("says what a patch names but does not show", () => {
  const read = (text) => readPaste({ as: "patch", text });
  const patch = "--- a/f\n+++ b/f\n@@ -1 +1 @@\n-a\n+a\n";
  const { warning, files } = read(`Only in b: new.c\n${patch}Binary files a/x and b/x differ\n`);
  expect(warning).toContain("Only in b: new.c; Binary files a/x and b/x differ");
  expect(files[0].remark).toContain("line endings");

  const ofGit = read("diff --git a/x b/x\nindex 1..2 100644\nBinary files a/x and b/x differ\n");
  expect([ofGit.warning, ofGit.files[0].remark]).toEqual([undefined, "Binary file"]);
  expect(read(CLEAN).files.flatMap(({ remark }) => remark ?? [])).toEqual([]);
});

test("code stays as it is, even when it quotes a patch", () => {
  const [file] = readPaste({ as: "code", text: CLEAN, name: "fixture.txt" }).files;
  expect(file).toMatchObject({ path: "fixture.txt", status: "code", size: { added: 0 } });
  expect(
    linesOf(file)
      .map((line) => `${line.text}\n`)
      .join(""),
  ).toBe(CLEAN);
});

test("a mangled patch gives a clear error, or lines that match its counts", async () => {
  const lines = CLEAN.split("\n");
  const edit = fc.tuple(fc.nat(lines.length), fc.nat(2), fc.subarray(lines, { maxLength: 2 }));
  const property = fc.property(fc.array(edit, { maxLength: 3 }), (edits) => {
    const text = edits.reduce((all, [at, cut, put]) => all.toSpliced(at, cut, ...put), lines);
    let files = [];
    try {
      ({ files } = readPaste({ as: "patch", text: text.join("\n") }));
    } catch (error) {
      expect(error).toBeInstanceOf(UserError);
    }
    for (const file of files) {
      expect(linesOf(file).filter(({ sign }) => sign === "+")).toHaveLength(file.size.added);
    }
  });
  await fc.assert(property, { seed: 7, numRuns: 500 });
});

test.for(["\n", "\r\n"])(
  "the files' own carriage returns stay in a patch whose lines end in %j",
  (end) => {
    const patch = "--- a\n+++ a\n@@ -1,2 +1,2 @@\n-one\r\n+one\n in\rside\n".replaceAll("\n", end);
    expect(summary(patch)).toEqual([["a", "modified", "-one\r", "+one", " in\rside"]]);
  },
);

test("a file that became a link is one file, with its removed and its added lines", () => {
  const header = "diff --git a/f b/f\n";
  const deleted = `${header}deleted file mode 100644\n--- a/f\n+++ /dev/null\n@@ -1 +0,0 @@\n-text\n`;
  const added = `${header}new file mode 120000\n--- /dev/null\n+++ b/f\n@@ -0,0 +1 @@\n+target\n\\ No newline at end of file\n`;
  expect(summary(deleted + added)).toEqual([["f", "modified", "-text", "+target"]]);
});
