import { expect, test } from "vitest";
import { readHunks } from "../../src/diff/lines.ts";
import { locateFinding } from "../../src/findings/locate.ts";

const rowsOf = (...rows) => rows.map((row, line) => ({ sign: row[0], line, text: row.slice(1) }));
const linesOf = (patch) => readHunks(patch).flatMap(({ lines }) => lines);
const code = rowsOf(" function two() {", "-  return 0;", "+  return err;", " }");

test("a finding follows its own copy of a line, on its own side", () => {
  const lines = linesOf(
    "@@ -1,3 +1,6 @@\n+function one() {\n+  return err;\n+}\n function two() {\n-  return 0;\n+  return err;\n }\n",
  );
  expect(locateFinding({ code, row: 2 }, lines)).toEqual({ side: "new", line: 5 });
  expect(locateFinding({ code, row: 1 }, lines)).toEqual({ side: "old", line: 2 });
  expect(locateFinding({ code }, lines)).toBeUndefined();
});

test("a finding whose line was edited has none", () => {
  const lines = linesOf("@@ -1,3 +1,3 @@\n function two() {\n-  return 0;\n+  throw err;\n }\n");
  expect(locateFinding({ code, row: 2 }, lines)).toBeUndefined();
});

test("a finding on a redacted secret is on the line that holds the secret", () => {
  const redacted = rowsOf("+// Settings", '+key = "[REDACTED]";');
  const lines = linesOf('@@ -0,0 +1,2 @@\n+// Settings\n+key = "hunter2";\n');
  expect(locateFinding({ code: redacted, row: 1 }, lines)).toEqual({ side: "new", line: 2 });
});
