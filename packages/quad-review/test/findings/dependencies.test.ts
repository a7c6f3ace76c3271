import { expect, test } from "vitest";
import { dependenciesIn } from "../../src/findings/dependencies.ts";
import { editedRepository, everythingSent, gate, model } from "../scene.ts";

function dependenciesOn(line) {
  const file = (path, text) => ({ path, hunks: [[{ sign: "+", line: 1, text }]] });
  return dependenciesIn([file("a", "if (x) divide(a, 2);"), file("b", line)]).get("a");
}

test.each([
  "export async function divide(a, b) {",
  "export const divide = (a, b) => a / b;",
  "    def divide(self, a, b):",
  "func (c *Calculator) divide(a, b int) int {",
  "pub fn divide(a: u8) -> u8 {",
  "  public static int divide(int a, int b) {",
  "  async divide(a: number): Promise<number> {",
  "static double *divide(double a,",
  "#define divide(a, b) ((a) / (b))",
])("%j declares what another file uses", (line) => {
  expect(dependenciesOn(line)).toEqual(["divide"]);
});

test.each(["  const a = divide(1, 2);", "divide(1, 2);", "  if(x) {"])("%j does not", (line) => {
  expect(dependenciesOn(line)).toEqual([]);
});

test.each([
  ["its file", "other();\n"],
  ["the function alone", "other();\nmore();\n"],
])("a caller is read again when the change takes back %s", async (_, content) => {
  const repo = editedRepository({ "b.ts": "other();\n" });
  repo.write({ "b.ts": "other();\nexport function divide(a, b) {}\n", "c.ts": "unrelated();\n" });
  await gate(repo, ["--reviewers", "claude"]);

  repo.write({ "b.ts": content });
  model.requests.length = 0;
  await gate(repo, ["--reviewers", "claude"]);
  expect(everythingSent()).toContain("=== a.ts");
  expect(everythingSent()).not.toContain("=== c.ts");
});
