import { createRepository } from "@pugi/testkit/repository";
import { expect, test } from "vitest";
import { changedPaths, run, startSession, view } from "../drive.ts";

const utf16 = (text) => Buffer.from(`\ufeff${text}`, "utf16le");

test.each(["a shell", "a session"])(
  "in %s, UTF-16 is shown as text, marked and rejected",
  async (where) => {
    const repository = createRepository({
      "a.ps1": utf16("one\ntwo\n"),
      "b.reg": utf16("é\n").swap16(),
    });
    const host = where === "a session" ? (await startSession(repository)).host : {};
    repository.write({ "a.ps1": utf16("one\nthree\n"), "b.reg": utf16("ü\n").swap16() });
    expect((await run(repository, [], host)).text).toContain(" one\n-two\n+three\n");

    const { ui, close } = await view(repository, { host });
    expect(ui.text()).toMatch(/a\.ps1 +UTF-16LE[^]*\+ three[^]*b\.reg +UTF-16BE[^]*\+ ü/);
    ui.press("j", "R");
    await ui.waitFor("Rejected");
    expect(repository.read("a.ps1")).toBe(utf16("one\ntwo\n").toString());
    await close("q");
    expect(await changedPaths(repository, [], host)).toEqual([]);
  },
);

function encrypted() {
  const repository = createRepository({ ".gitattributes": "*.txt filter=crypt\n" });
  for (const way of ["clean", "smudge"]) {
    repository.git("config", `filter.crypt.${way}`, "tr a-z n-za-m");
  }
  repository.commit("Add", { "a.txt": "hello\n" });
  repository.write({ "a.txt": "hello\nworld\n" });
  return repository;
}

test("a file behind a filter is shown as it is on disk, and its exact patch stays git's", async () => {
  const repository = encrypted();
  const { ui, close } = await view(repository);
  expect(ui.text()).toMatch(/a\.txt +git filter "crypt"[^]*hello\n.*\+ world/);
  ui.press("j", "R");
  await ui.waitFor("Rejected");
  expect(repository.read("a.txt")).toBe("hello\n");
  ui.press("u");
  await ui.waitFor("The change is back");
  await close("Q");
  expect((await run(repository, ["--format", "patch"])).text).toContain("+jbeyq");
});

test("when the filter cannot be undone, the file is labelled and folded", async () => {
  const repository = encrypted();
  repository.git("config", "filter.crypt.smudge", "false");
  repository.git("config", "filter.crypt.required", "true");
  const { ui, close } = await view(repository);
  expect(ui.text()).toContain('as the git filter "crypt" stores it');
  expect(ui.text()).not.toContain("jbeyq");
  await close("Q");
});
