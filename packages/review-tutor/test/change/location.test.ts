import { expect, test } from "vitest";
import { followRange } from "../../src/change/location.ts";

const numbered = (...texts) => texts.map((text, index) => ({ text, new: index + 1 }));
const twoHunksAt = (first, second) => [
  { text: "one", new: first },
  { text: "two", new: second },
];

test("a place that spans two hunks keeps both its ends", () => {
  const range = { side: "new", start: 1, end: 20 };
  expect(followRange(range, twoHunksAt(1, 20), twoHunksAt(3, 30))).toEqual({
    side: "new",
    start: 3,
    end: 30,
  });
});

test("a place follows its own copy of its lines, or is lost with them", () => {
  const range = { side: "new", start: 5, end: 6 };
  const before = numbered("first", "x", "y", "second", "x", "y");
  const moved = numbered("1", "2", "3", "first", "x", "y", "second", "x", "y");
  expect(followRange(range, before, moved)).toEqual({ side: "new", start: 8, end: 9 });
  expect(
    followRange(range, before, numbered("first", "x", "y", "second", "x", "z")),
  ).toBeUndefined();
});
