import { createRepository } from "@pugi/testkit/repository";
import * as fc from "fast-check";
import { expect, test } from "vitest";
import { linesOf } from "../../src/reading/search.ts";
import { readingTools, treeTools } from "../../src/reading/tools.ts";

const repository = createRepository({
  ".gitignore": "*.log\n",
  ".env": "TOKEN=private\n",
  "src/app.ts": "\ufeffconst token = 1;\r\nexport { token };\r\n",
  "src/deep/long.txt": "line\n".repeat(2500),
  "image.png": new Uint8Array([0, 1, 2]),
  "slow.txt": `${"a".repeat(60)}!\n`,
});
repository.write({ "debug.log": "token private\n" });
const tools = readingTools(repository.root);
const call = (name, input) => tools[name].run(input, { signal: new AbortController().signal });

test("read numbers the lines of a file saved with a BOM and CRLF", async () => {
  expect(await call("read", { path: "src/app.ts" })).toBe(
    "1\tconst token = 1;\n2\texport { token };",
  );
});

test("read says how to go on in a long file", async () => {
  expect(await call("read", { path: "src/deep/long.txt" })).toMatch(/Go on with offset 2001.\]$/);
  expect(await call("read", { path: "src/deep/long.txt", offset: 2500 })).toBe("2500\tline");
});

test("a parameter that is null counts as left out", async () => {
  expect(await call("find", { pattern: "app.ts", path: null })).toBe("src/app.ts");
});

test("grep passes over secret and ignored files", async () => {
  expect(await call("grep", { pattern: "token", ignoreCase: true })).toBe(
    "src/app.ts:1: const token = 1;\nsrc/app.ts:2: export { token };",
  );
  expect(await call("grep", { pattern: ".", glob: ".env" })).toBe("Nothing found.");
});

test("grep says when it has left matches out", async () => {
  const lines = (await call("grep", { pattern: "line", path: "src/deep" })).split("\n");
  expect(lines.slice(200)).toEqual([expect.stringContaining("There is more")]);
});

test("find and ls show only what may be read", async () => {
  expect(await call("find", { pattern: "*.{ts,log}" })).toBe("src/app.ts");
  expect(await call("find", { pattern: "deep/*", path: "src" })).toBe("src/deep/long.txt");
  expect(await call("ls", {})).toBe(".gitignore\nimage.png\nslow.txt\nsrc/");
  expect(await call("ls", { path: "src" })).toBe("app.ts\ndeep/");
});

test.each([
  ["read", { path: ".env" }, "may hold secrets"],
  ["grep", { pattern: ".", path: "debug.log" }, "ignored by git"],
  ["ls", { path: ".." }, "outside the repository"],
  ["read", { path: "gone.ts" }, "does not exist"],
  ["read", { path: "src" }, "not a file"],
  ["read", { path: "image.png" }, "binary"],
  ["read", { file: "src/app.ts" }, "path"],
  ["grep", { pattern: "(" }, "Invalid regular expression"],
  ["grep", { pattern: "^(a+)+$", path: "slow.txt" }, "too long to match"],
])("%s %j fails with a reason", async (name, input, reason) => {
  await expect(call(name, input)).rejects.toThrow(reason);
});

test("grep finds just the lines that match one by one", async () => {
  const text = fc
    .array(fc.constantFrom("a", "b", " ", ";", "\n", "\r\n"))
    .map((parts) => parts.join(""));
  const atom = fc.constantFrom(
    "a",
    "b",
    "^",
    "$",
    "\\s*",
    "\\b",
    "[^;]*",
    "\\W",
    "(?!\\s)",
    "(?<!\\s)",
    ".",
    "|",
  );
  const pattern = fc.array(atom, { minLength: 1, maxLength: 4 }).map((atoms) => atoms.join(""));
  const property = fc.asyncProperty(text, pattern, async (content, source) => {
    const tree = { files: () => ["f"], locate: () => "", read: async () => [content] };
    const expected = linesOf(content).flatMap((line, row) =>
      new RegExp(source).test(line) ? `f:${row + 1}: ${line}` : [],
    );
    const found = await treeTools(async () => tree).grep.run(
      { pattern: source },
      { signal: new AbortController().signal },
    );
    expect(found).toBe(expected.join("\n") || "Nothing found.");
  });
  await fc.assert(property, { seed: 15, numRuns: 300 });
});
