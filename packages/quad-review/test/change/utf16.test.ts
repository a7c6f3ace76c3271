import { createRepository } from "@pugi/testkit/repository";
import { expect, test } from "vitest";
import { everythingSent, gate } from "../scene.ts";

const CLAUDE = ["--reviewers", "claude"];
const TOKEN = `ghp_${"q7Zr2LmX9vKp4TnB8wYc3HdF6jSg1AeU5oRi"}`;
const little = (text) => Buffer.from(`\ufeff${text}`, "utf16le");
const big = (text) => little(text).swap16();
const script = (amount, verb = "Write") =>
  Array.from({ length: amount }, (_, index) => `${verb}-Host "上 ${index}"\r\n`).join("");

test.each([
  ["a.ps1", "utf-16le", little],
  ["a.ps1", "utf-16be", big],
  ["a.reg", "utf-16le", little],
])("%s in %s is reviewed as text, without its secret", async (path, encoding, encode) => {
  const repo = createRepository({ [path]: encode(script(100)) });
  repo.write({ [path]: encode(script(100).replace("上 50", `é ${TOKEN}`)) });

  const report = await gate(repo, CLAUDE);
  expect(report).toMatchObject({ skipped: [], secrets: [{ file: path, line: 51 }] });
  expect(everythingSent()).toContain(`=== ${path} (modified, ${encoding})\n   41   Write-Host`);
  expect(everythingSent()).toContain('- Write-Host "上 50"\n   51 + Write-Host "é [REDACTED]"\n');

  repo.commit("Edit");
  expect((await gate(repo, ["--offline", "--commit", "HEAD"])).secrets).toEqual(report.secrets);
});

test("a UTF-16 file can be added, deleted, converted or rewritten", async () => {
  const repo = createRepository({
    "converted.sql": "SELECT 1;\n",
    "deleted.sql": little("DROP;\n"),
    "rewritten.ps1": little(script(1100)),
  });
  repo.write({
    "added.ps1": little(script(2100, "Add")),
    "converted.sql": little("SELECT 1;\n"),
    "deleted.sql": null,
    "rewritten.ps1": little(script(1100, "Read")),
  });
  await gate(repo, CLAUDE);
  const sent = everythingSent();
  expect(sent).toContain("=== converted.sql (modified, utf-8 to utf-16le)\n===");
  expect(sent).toContain("=== deleted.sql (deleted, utf-16le)\n      - DROP;\n");
  expect(sent).toContain(' 2100 + Add-Host "上 2099"\n');
  expect(sent).toContain('- Write-Host "上 1099"\n    1 + Read-Host "上 0"\n');
});

test("a byte order mark hides no script, and without one a secret is still redacted", async () => {
  const repo = createRepository({});
  const command = "rm -r ./build-output ./uploads ./backups";
  repo.write({
    "bare.txt": Buffer.from(`token = "${TOKEN}"\n`, "utf16le"),
    "mixed.sh": Buffer.concat([little("#\n"), Buffer.from(`${command}\n`)]),
  });
  expect((await gate(repo, CLAUDE)).secrets).toMatchObject([{ file: "bare.txt" }]);
  expect(everythingSent()).toContain(command);
  expect(everythingSent().replaceAll("␀", "")).not.toContain(TOKEN);
});
