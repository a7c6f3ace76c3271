import * as fc from "fast-check";
import { expect, test } from "vitest";
import { BROKEN, FIXED, GUARD, compare } from "./past.ts";

/** As the match would be for a commit that is a fix. */
function strengthOf(story) {
  const rating = compare(story)?.rating;
  return rating && (rating.extent === "whole" ? "strong" : "hint");
}

test.each([
  [
    "q.sql",
    "DELETE FROM jobs\nWHERE done;\n",
    "DELETE FROM jobs\nWHERE done\n  AND tenant = :tenant;\n",
  ],
  ["app.yaml", "web:\n  timeout: 30\n  port: 80\n", "web:\n  timeout: 120\n  port: 80\n"],
  ["run.sh", "cd build\nrm -rf $TARGET/*\n", 'cd build\nrm -rf "${TARGET:?}"/*\n'],
  ["quote.sh", "cd build\nrm $FILE\n", 'cd build\nrm "$FILE"\n'],
  ["Dockerfile", "FROM node\nCMD start\n", "FROM node\nUSER node\nCMD start\n"],
  ["app.toml", "[tls]\nverify = false\n", "[tls]\nverify = true\n"],
  [
    "a.py",
    "def f(a):\n    return a[0]\n",
    "def f(a):\n    if not a:\n        return None\n    return a[0]\n",
  ],
  ["a.go", "func f() {\n\tn++\n}\n", "func f() {\n\tmu.Lock()\n\tdefer mu.Unlock()\n\tn++\n}\n"],
  ["a.c", "void f(int *p) {\n  use(p);\n}\n", "void f(int *p) {\n  *p = 0;\n  use(p);\n}\n"],
  ["one-token.ts", "for (let i = 0; i <= n; i++) go(i);\n", "for (let i = 0; i < n; i++) go(i);\n"],
  ["deletion.ts", "start();\nlog(user.password);\nend();\n", "start();\nend();\n"],
  [
    "order.ts",
    "start();\nwrite(file);\ncheck(user);\nend();\n",
    "start();\ncheck(user);\nwrite(file);\nend();\n",
  ],
  ["import.ts", 'import a from "a";\nrun();\n', 'import "polyfill";\nimport a from "a";\nrun();\n'],
])("a fix to %s is found undone", (path, old, fixed) => {
  expect(strengthOf({ path, old, fixed })).toBe("strong");
});

test.each([
  ["commented out", "strong", FIXED.replace(GUARD, GUARD.replace(/^ {2}/gm, "  // "))],
  ["only re-indented", undefined, FIXED.replace(/^ +/gm, "\t")],
  [
    "only re-wrapped and requoted",
    undefined,
    FIXED.replace(', "log in again"', ",\n'log in again',\n"),
  ],
  ["moved down", undefined, BROKEN.replace("  return user", `${GUARD}  return user`)],
  ["edited", undefined, FIXED.replace("Date.now()", "clock.now() - SKEW")],
  ["done another way", "hint", BROKEN.replace("session.end()", "schedule(session.expiresAt, end)")],
  [
    "deleted with all the code around it",
    undefined,
    BROKEN.slice(BROKEN.indexOf("export function close")),
  ],
])("a guard that is %s: %s", (_, strength, next) => {
  expect(strengthOf({ old: BROKEN, fixed: FIXED, next })).toBe(strength);
});

test.each([
  [
    "uses a name from around the fix",
    [
      "open(\n  ssl_context=ssl_context,\n)\n",
      "open(\n  proxy_ssl=proxy.ssl_context,\n  ssl_context=ssl_context,\n)\n",
    ],
    ["a = 1\n", "ssl_context = create()\n"],
  ],
  [
    "is there while git cuts the reversal otherwise than the fix",
    ["write(file, user)\ncheck(user)\n", "check(user)\ncheck(file, user)\nwrite(file, user)\n"].map(
      (body) => `begin()\nopen()\n${body}close()\nend()\n`,
    ),
    ["a = 1\n", "a = 2\n"],
  ],
])("a fix is undone though other work in the file %s", (_, [old, fixed], [before, after]) => {
  const far = "one()\ntwo()\nthree()\nfour()\nfive()\n";
  const story = { old, fixed, now: before + far + fixed, next: after + far + old };
  expect(strengthOf({ ...story, path: "a.py" })).toBe("strong");
});

test("a fix's comment may go, and need not go with it", () => {
  const comment = "  // Sessions outlive their tokens, and the store never checks.\n";
  const fixed = FIXED.replace(GUARD, comment + GUARD);
  expect(strengthOf({ old: BROKEN, fixed, next: FIXED })).toBeUndefined();
  expect(strengthOf({ old: BROKEN, fixed, next: fixed.replace(GUARD, "") })).toBe("strong");
});

test("an import that a fix added may be sorted into another place", () => {
  const [old, fixed, next] = ["abc", "azbc", "abcz"].map((names) =>
    names.replace(/./g, "import $&lib\n"),
  );
  expect(strengthOf({ path: "a.py", old, fixed, next })).toBeUndefined();
});

test("one whole edit of a fix, or a reworded reversal, is a hint", () => {
  const fixed = FIXED.replace(
    "session.end()",
    "await session.flush(pendingWrites).then(finish, report)",
  );
  expect(strengthOf({ old: BROKEN, fixed, next: fixed.replace(GUARD, "") })).toBe("hint");

  const next = FIXED.replace(GUARD, "  touch(cache);\n");
  expect(strengthOf({ old: BROKEN, fixed: FIXED, next })).toBe("hint");
});

test("a small fix put back under another name is a hint, and a third value for its word is not", () => {
  const [old, fixed] = ["send(body, socket);\n", "send(escaped, socket);\n"];
  expect(strengthOf({ old, fixed, next: "send(body, channel);\n" })).toBe("hint");
  expect(strengthOf({ old, fixed, next: "send(encoded, socket);\n" })).toBeUndefined();
});

test("half of a fix is a hint when it is taken away, and not when new code may replace it", () => {
  const old = "start();\nwork();\nend();\n";
  const fixed = "start();\nlock(file, owner);\nwork();\nunlock(file, owner);\nend();\n";
  const next = fixed.replace("unlock(file, owner);\n", "");
  expect(strengthOf({ old, fixed, next })).toBe("hint");
  expect(strengthOf({ old, fixed, next: `onExit(releaseAll);\n${next}` })).toBeUndefined();
});

test("dropping the comment that was all of a fix is only a hint", () => {
  const fixed = `// eslint-disable-next-line no-console\n${BROKEN}`;
  expect(strengthOf({ old: BROKEN, fixed })).toBe("hint");
  expect(strengthOf({ old: `// Opens.\n${BROKEN}`, fixed })).toBe("hint");
});

test("a commit that is not titled as a fix matches only when it is undone exactly", () => {
  const story = { old: BROKEN, fixed: FIXED, title: "feat: expire sessions" };
  expect(compare(story)).toBeDefined();
  expect(strengthOf({ ...story, next: FIXED.replace(GUARD, "  touch(cache);\n") })).toBeUndefined();
});

const goFunction = (name, failure) =>
  `func ${name}(path string) (*Config, error) {\n\t${name}Data, err := ${name}File(path)\n\tif err != nil {\n\t\t${failure}\n\t}\n\treturn ${name}Parse(${name}Data)\n}\n\n`;

test.each(["return nil, err", 'return nil, errors.New("not found")'])(
  "`%s` undoes a fix in its old place, and not in a new function",
  (line) => {
    const [old, fixed] = [line, "return defaults(), nil"].map((end) => goFunction("load", end));
    const story = { path: "a.go", old, fixed };
    expect(strengthOf(story)).toBe("strong");
    expect(strengthOf({ ...story, next: fixed + goFunction("fetch", line) })).toBeUndefined();
  },
);

test.each([
  (name) => `export * from "./lib/utils/${name}";\n`,
  (name) => `app.use(require("./lib/utils/${name}"));\n`,
])("an item that a fix took off a list is not back when another is added: %#", (item) => {
  const list = (...names) => names.map(item).join("");
  const story = { old: list("one", "internal", "two"), fixed: list("one", "two") };
  expect(strengthOf(story)).toBe("strong");
  expect(strengthOf({ ...story, next: list("one", "other", "two") })).toBeUndefined();
  expect(strengthOf({ ...story, next: list("one", "two", "other") })).toBeUndefined();
});

test.each([
  ["package.json", '"left-pad": "^1.2.0",', '"left-pad": "1.2.3",', "hint"],
  ["package.json", '"left-pad": "1.3.0",', '"left-pad": "1.2.3",', "hint"],
  ["requirements.txt", "urllib3>=1.21", "urllib3>=1.21,<2", "hint"],
  ["requirements.txt", "urllib3", "urllib3==1.26.5", "hint"],
  ["requirements.txt", "urllib3", "urllib3\nidna<3.0", "hint"],
  ["Dockerfile", "FROM node:latest", "FROM node:18.2", "hint"],
  ["package.json", '"left-pad": "^1.9.0",', '"left-pad": "^1.10.1",', "strong"],
  ["package.json", '"a": "^1.0.0",', '"a": "^1.0.0",\n"left-pad": "^1.2.0",', "strong"],
  ["app.yml", "timeout: 2.5", "timeout: 0.5", "strong"],
])("in %s, to undo a fix from %j to %j is %s", (path, before, after, strength) => {
  const [old, fixed] = [before, after].map((line) => `first\n${line}\nlast\n`);
  expect(strengthOf({ path, old, fixed })).toBe(strength);
});

test("the evidence for a long rewrite starts at the line that is back", () => {
  const filler = (word) => Array.from({ length: 40 }, (_, n) => `${word}${n}(${word});\n`).join("");
  const [old, fixed] = ["send(body, socket);\n", "send(escape(body), socket);\n"];
  const { excerpt } = compare({ old, fixed, now: filler("new"), next: filler("old") + old });
  expect(excerpt.line).toBe(41);
  expect(excerpt.ours.at(-1)).toBe("+send(body, socket);");
  expect(excerpt.ours).toHaveLength(13);
});

const statement = fc
  .tuple(fc.constantFrom("call", "check", "send"), fc.nat(10_000))
  .map(([verb, n]) => `${verb}${n}(left${n}, right${n});`);
const program = fc.uniqueArray(statement, { minLength: 4, maxLength: 12 });
const layout = fc.record({
  indent: fc.constantFrom("", "  ", "\t"),
  gap: fc.constantFrom(" ", "", "\n  "),
});
const print = (lines, { indent, gap } = { indent: "", gap: " " }) =>
  lines.map((line) => `${indent}${line.replace(" ", gap)}\n`).join("");

test("in any layout, dropping a fix's statement is found, and keeping or moving it is not", async () => {
  const property = fc.property(program, fc.nat(), fc.nat(), layout, (lines, from, to, style) => {
    const others = lines.toSpliced(from % lines.length, 1);
    const moved = others.toSpliced(to % lines.length, 0, lines[from % lines.length]);
    const story = { old: print(others), fixed: print(lines) };
    expect(strengthOf({ ...story, next: print(others, style) })).toBe("strong");
    expect(strengthOf({ ...story, next: print(lines, style) })).toBeUndefined();
    expect(strengthOf({ ...story, next: print(moved, style) })).toBeUndefined();
  });
  await fc.assert(property, { seed: 1, numRuns: 300 });
});
