import { widthOf } from "@pugi/toolkit/terminal/width";
import { expect, test } from "vitest";
import { describeMatch, sideBySide } from "../../../src/context/history/describe.ts";

const HIT = {
  strength: "strong",
  commit: "0123456789abcdef",
  pr: 12,
  title: "fix: it",
  date: "2020-01-02",
  titledAsFix: true,
  theirs: ["+    if (bad) {", "+      stop();", "+    }"],
  ours: ["-\tif (bad) stop();"],
  declaredRevert: false,
  droppedTests: [],
};

test("a match is one sentence, with its remarks", () => {
  expect(describeMatch(HIT)).toBe('Undoes PR#12, "fix: it" (2020-01-02).');
  const droppedTests = [{ name: "stops" }, { name: "goes on" }];
  expect(
    describeMatch({ ...HIT, strength: "hint", pr: undefined, declaredRevert: true, droppedTests }),
  ).toBe(
    `May undo 0123456789, "fix: it" (2020-01-02); the change says that it is a revert; it also deletes or skips that commit's test "stops" and 1 more.`,
  );
});

test("the hunks stand side by side", () => {
  expect(sideBySide(HIT, 80)).toEqual([
    "PR#12        │ this change",
    "+ if (bad) { │ - if (bad) stop();",
    "+   stop();  │",
    "+ }          │",
  ]);
});

test("wide and hostile text stays inside its column, as text", () => {
  const match = {
    ...HIT,
    title: "\x1b[2J",
    theirs: [`+${"語".repeat(40)}`],
    ours: [`-\x1b[2J${"x".repeat(90)}`],
  };
  const rows = sideBySide(match, 41);
  expect(rows.map((row) => widthOf(row.split("│")[0]))).toEqual([20, 20]);
  expect(widthOf(rows[1])).toBe(41);
  expect(rows.join("") + describeMatch(match)).not.toContain("\x1b");
});
