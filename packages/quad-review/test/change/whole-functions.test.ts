import { createRepository } from "@pugi/testkit/repository";
import * as fc from "fast-check";
import { describe, expect, test } from "vitest";
import { findFunctions } from "../../src/change/functions.ts";
import { widen } from "../../src/change/whole-functions.ts";
import { everythingSent, gate } from "../scene.ts";

const steps = (name, length, indent = "  ") =>
  Array.from({ length }, (_, index) => `${indent}${name}${index}();\n`).join("");

test.each([
  [
    "TypeScript",
    "import a from 'a';\nexport function f(\n  a: A,\n): B {\n  if (a) {\n    b();\n  }\n}\n",
    [[2, 8]],
  ],
  [
    "a class",
    "export class A extends mix(B) {\n  f() {\n    a();\n  }\n\n  g = () => {\n    b();\n  };\n}\n",
    [
      [2, 4],
      [6, 8],
    ],
  ],
  [
    "C",
    "static int f(int a,\n             int b)\n{\n#ifdef X\n  a();\n#endif\nout:\n  return 0;\n}\nint x;\n",
    [[1, 9]],
  ],
  [
    "Python",
    "class A(B):\n    def f(self):\n        a()\n# note\n        b()\n\n    def g(self):\n        c()\n",
    [
      [2, 5],
      [7, 8],
    ],
  ],
  ["Go", "func (s *S) f() {\n\tswitch {\n\tcase a:\n\t\tb()\n\t}\n}\n", [[1, 6]]],
  [
    "Rust",
    "impl<T: Fn()> A<T> {\n    fn f<U>(u: U)\n    where\n        U: B,\n    {\n        a();\n    }\n}\n",
    [[2, 7]],
  ],
  ["Ruby", "module A\n  def f\n    a\n  rescue B\n    b\n  end\nend\n", [[2, 6]]],
  ["Java", "public final class A\n{\n  void f()\n  {\n    a();\n  }\n}\n", [[3, 6]]],
])("functions are found in %s", (_, source, expected) => {
  expect(findFunctions(source.split("\n")).map(({ start, end }) => [start, end])).toEqual(expected);
});

describe.each([
  ["the working tree", []],
  ["the index", ["--staged"]],
])("in %s", (_, flags) => {
  async function sentFor(before, after) {
    const repo = createRepository({ "a.ts": before });
    repo.write({ "a.ts": after });
    repo.git("add", "--all");
    await gate(repo, [...flags, "--reviewers", "claude"]);
    return everythingSent();
  }

  test("a changed function is shown whole and redacted, and its neighbour is not", async () => {
    const token = `ghp_${"wWPw5k4aXcaT4fNP0UcnZwJUVFk6LO0pINUx"}`;
    const changed = `function changed() {\n  use("${token}");\n${steps("step", 80)}}\n`;
    const source = `${changed}function neighbour() {\n${steps("other", 40)}}\n`.replaceAll(
      "\n",
      "\r\n",
    );
    const sent = await sentFor(source, source.replace("step40(", "edited("));
    expect(sent).toContain('    1   function changed() {\n    2     use("[REDACTED]");');
    expect(sent).toContain("   82     step79();\n   83   }\n");
    expect(sent).not.toContain("neighbour");
  });

  test("of a function that is too long, the inner block is shown", async () => {
    const loop = `  for (const a of b) {\n${steps("inner", 50, "    ")}  }\n`;
    const source = `function long() {\n${steps("early", 300)}${loop}}\n`;
    const sent = await sentFor(source, source.replace("inner40(", "edited("));
    expect(sent).toContain("for (const a of b)");
    expect(sent).not.toContain("early2");
  });

  test("removing a function's last line shows it, and removing its neighbour does not", async () => {
    const first = `def first():\n${steps("step", 40)}`;
    expect(await sentFor(`${first}  last()\n`, first)).toContain("def first");
    expect(await sentFor(`${first}def second():\n  last()\n`, first)).toContain("def second");
    expect(everythingSent().match(/def first/g)).toHaveLength(1);
  });
});

test("widening keeps the changed rows in order, and adds only lines of the file", async () => {
  const line = fc.constantFrom("f() {", "  a();", "  g() {", "    b();", "  }", "}", "");
  const property = fc.property(
    fc.array(line, { minLength: 1, size: "medium" }),
    fc.nat(),
    (lines, seed) => {
      const at = seed % lines.length;
      const hunk = [
        { sign: "-" as const, line: at + 1, text: "  old();" },
        { sign: "+" as const, line: at + 1, text: lines[at] ?? "" },
      ];
      const rows = widen({ path: "a", summary: "", hunks: [hunk] }, lines).hunks.flat();
      const kept = rows.filter(({ sign }) => sign !== "-");
      expect(rows.filter(({ sign }) => sign !== " ")).toEqual(hunk);
      expect(kept.map(({ text }) => text)).toEqual(kept.map((row) => lines[row.line - 1]));
      expect(kept.map((row) => row.line)).toEqual(
        [...new Set(kept.map((row) => row.line))].toSorted((a, b) => a - b),
      );
    },
  );
  await fc.assert(property, { seed: 15 });
});
