import { createRepository } from "@pugi/testkit/repository";
import { expect, test } from "vitest";
import { numbered, report, run } from "../drive.ts";

test("comment, send, reply and resolve work from a script, in a subfolder", async () => {
  const repository = createRepository({ "my src/a b.txt": numbered(3) });
  const host = { cwd: repository.path("my src") };
  const { text: id } = await run(
    repository,
    ["comment", "a b.txt:2", "See x.ts:9 too,\nit's odd"],
    host,
  );
  await run(repository, ["send"], host);
  await run(repository, ["reply", id, "Done."], host);
  expect((await report(repository)).comments).toEqual([
    {
      id,
      path: "my src/a b.txt",
      side: "new",
      line: 2,
      endLine: 2,
      outdated: false,
      quote: ["line 2"],
      kind: "comment",
      state: "sent",
      text: "See x.ts:9 too,\nit's odd",
      replies: [{ kind: "reply", state: "sent", text: "Done." }],
    },
  ]);
  await run(repository, ["resolve", id], host);
  expect((await report(repository)).comments).toEqual([]);
});

test("resolve closes all of the threads that it names, or none", async () => {
  const repository = createRepository({ "a.txt": numbered(3) });
  const { text: sent } = await run(repository, ["comment", "a.txt:1", "Sent"]);
  await run(repository, ["send"]);
  const { text: draft } = await run(repository, ["comment", "a.txt:2", "Draft"]);
  expect((await run(repository, ["resolve", sent, draft])).text).toContain(`${draft} has a draft`);
  expect((await run(repository, ["resolve", sent, "c0"])).text).toContain("no comment c0");
  expect((await report(repository)).comments).toHaveLength(2);
});

test("a path may hold what looks like a line number, and a place may come in several words", async () => {
  const repository = createRepository({ "at 12:30 today": "x\n", "a b": "x\n" });
  await run(repository, ["comment", "at 12:30 today:1", "One"]);
  await run(repository, ["comment", "a", "b:1", "Two", "words"]);
  const { comments } = await report(repository);
  expect(Object.fromEntries(comments.map(({ path, text }) => [path, text]))).toEqual({
    "at 12:30 today": "One",
    "a b": "Two words",
  });
});

test.each([
  [["comment", "a.txt", "text"], "A comment needs a place and a text."],
  [["comment", "a.txt:1"], "A comment needs a place and a text."],
  [["comment", "a.txt:4", "text"], "a.txt has 3 lines."],
  [["comment", "a.txt:0", "text"], "a.txt has 3 lines."],
  [["comment", "b.txt:1", "text"], "There is no file b.txt."],
  [["comment", "../a.txt:1", "text"], "is outside"],
  [["reply", "c00000", "text"], "There is no comment c00000"],
  [["reply", "c00000"], "A reply needs a comment's id and a text."],
  [["resolve"], "Name the comment to resolve."],
])("%j is a usage error", async (words, message) => {
  const result = await run(createRepository({ "a.txt": numbered(3) }), words);
  expect(result).toMatchObject({ exitCode: 2, text: expect.stringContaining(message) });
});
