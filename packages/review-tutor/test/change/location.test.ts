import { expect, test } from "vitest";
import { linesOf } from "../../src/change/lines.ts";
import { followLocation, locationOf } from "../../src/change/location.ts";

const twoHunksAt = (first, second) => ({
  path: "a",
  status: "modified",
  patch: `--- a\n+++ a\n@@ -${first} +${first} @@\n-1\n+one\n@@ -${second} +${second} @@\n-2\n+two\n`,
});

test("a place that spans two hunks keeps both its ends", () => {
  const place = locationOf("a", linesOf(twoHunksAt(1, 20)));
  expect(followLocation(place, twoHunksAt(3, 30)).lines).toEqual({
    side: "new",
    start: 3,
    end: 30,
  });
});
