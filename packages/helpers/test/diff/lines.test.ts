import { createPatch } from "diff";
import * as fc from "fast-check";
import { expect, test } from "vitest";
import { applyHunks, joinLines, pairLines, readHunks } from "../../src/diff/lines.ts";

const HEADER = "diff --git a/f b/f\n--- a/f\n+++ b/f\n";

test("the missing-newline marker is not a line", () => {
  const [hunk] = readHunks(
    `${HEADER}@@ -1 +1 @@ main()\n-foo\n\\ No newline at end of file\n+bar\n`,
  );
  expect(hunk?.heading).toBe("main()");
  expect(hunk?.lines).toEqual([
    { text: "foo", old: 1, lacksNewline: true },
    { text: "bar", new: 1 },
  ]);
});

test("removed lines stand beside the added lines that follow them", () => {
  const [hunk] = readHunks(`${HEADER}@@ -1,4 +1,4 @@\n-a\n-b\n+A\n c\n-d\n+D\n+E\n`);
  const rows = pairLines(hunk?.lines ?? []).map((pair) => [pair.old?.text, pair.new?.text]);
  expect(rows).toEqual([
    ["a", "A"],
    ["b", undefined],
    ["c", "c"],
    ["d", "D"],
    [undefined, "E"],
  ]);
});

test("an edited line is paired with its new self, past a line that was inserted", () => {
  const [hunk] = readHunks(
    `${HEADER}@@ -1 +1,2 @@\n-send(body);\n+const key = 1;\n+send(key, body);\n`,
  );
  const rows = pairLines(hunk?.lines ?? []).map((pair) => [pair.old?.text, pair.new?.text]);
  expect(rows).toEqual([
    [undefined, "const key = 1;"],
    ["send(body);", "send(key, body);"],
  ]);
});

test("the old side and the hunks give back the new side", async () => {
  const text = fc.array(fc.constantFrom("a", "b", "c\r", "", "-- x", "@@ y"), { maxLength: 30 });
  await fc.assert(
    fc.asyncProperty(text, text, async (old, current) => {
      const patch = createPatch("f", joinLines(old), joinLines(current), "", "", { context: 1 });
      expect(applyHunks(old, readHunks(patch))).toEqual(current);
    }),
    { seed: 6 },
  );
});
