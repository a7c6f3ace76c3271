import { expect, test } from "vitest";
import { flagParser } from "../../src/shell/policy/flags.ts";

const parse = flagParser("demo", { flags: "-ab -L= -U=? -# --long= --color=?" });

test.each([
  ["-aLo 1 out", "-a -L o 1 out"],
  ["file -ab -L -a", "-a -b -L -a file"],
  ["-aU3 -U file -5", "-a -U3 -U -5 file"],
  ["--long=x --long y --color z", "--long=x --long y --color z"],
  ["one -a -- -b", "-a -- one -b"],
])("%s reaches the program as it was read", (written, ordered) => {
  expect(parse(written.split(" "), {}).ordered.join(" ")).toBe(ordered);
});
