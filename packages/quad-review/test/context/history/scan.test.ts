import { runCommand } from "@pugi/testkit/command";
import { createRepository } from "@pugi/testkit/repository";
import { expect, test } from "vitest";
import { plugin } from "../../../src/plugin.ts";
import { BROKEN, FIXED, fixedRepository, search } from "./past.ts";

const { repo, fix } = fixedRepository();
repo.git("remote", "add", "origin", "git@github.com:acme/app.git");
repo.commit("Move", { "a.ts": null, "b.ts": FIXED });
const { hits } = await search(repo, { "b.ts": BROKEN });
const undoing = repo.commit("Tidy <b>up</b> \x1b[2J (#20)");
repo.commit("Add more", { "c.ts": "more();\n" });

const scan = (words, host = {}) =>
  runCommand(plugin, ["scan", ...words], { cwd: repo.root, ...host });
const data = async (...words) => JSON.parse((await scan([...words, "--format", "json"])).text);

test("a scan finds what the gate would have, and quotes no code", async () => {
  const [{ theirs: _theirs, ours: _ours, ...match }] = hits;
  const result = await data();
  expect(result).toMatchObject({ commits: 5, strong: 1, hint: 0, shallow: false });
  expect(result.flagged).toMatchObject([{ commit: undoing, pr: 20 }]);
  expect(result.flagged[0].history).toEqual([
    { ...match, commit: fix, link: "https://github.com/acme/app/pull/12" },
  ]);
});

test("the report reads well in a terminal and in Markdown, after a progress bar", async () => {
  const lines = [];
  const { text, exitCode } = await scan([], { progress: (line) => lines.push(line) });
  expect(exitCode).toBe(0);
  expect(text.replaceAll(hits[0].date, "DATE").split("\n")).toEqual([
    expect.stringMatching(/^\w{10} \S+ Tidy <b>up<\/b> ␛\[2J$/),
    "  strong b.ts:4",
    '         Undoes PR#12, "fix: refuse expired sessions" (DATE).',
    "",
    "Scanned 5 commits: 1 would have had a warning, and 0 only a hint.",
    "`quad-review --offline --commit ID` shows the evidence for one.",
  ]);
  expect(lines.at(-1)).toBe(`${"█".repeat(30)} 100%  1 flagged`);
  expect((await scan(["--format", "markdown"])).text).toContain(String.raw`Tidy \<b\>up\</b\>`);
});

test("a range limits what is searched, not the history that it is searched against", async () => {
  expect(await data("HEAD~2..HEAD~1")).toMatchObject({ commits: 1, strong: 1 });
  expect(await data("HEAD~1...")).toMatchObject({ commits: 1, strong: 0 });
  expect(await data("HEAD~2")).toMatchObject({ commits: 3, strong: 0 });
  expect(await data("HEAD..HEAD")).toMatchObject({ commits: 0, flagged: [] });
});

test("a shallow clone is reported", async () => {
  const { text } = await scan([], { cwd: repo.clone("--depth=3").root });
  expect(text).toContain("Scanned 2 commits: none undoes an earlier one.\nThis clone is shallow");
});

test("a bad range, or no commit at all, is an error that names it", async () => {
  expect(await scan(["nope..HEAD"])).toMatchObject({
    exitCode: 3,
    text: expect.stringContaining('"nope"'),
  });
  expect(await scan(["a..b..c"])).toMatchObject({ exitCode: 2 });
  expect(await scan([], { cwd: createRepository().root })).toMatchObject({ exitCode: 3 });
});
