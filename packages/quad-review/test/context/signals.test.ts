import { expect, test } from "vitest";
import { optionsSchema } from "../../src/config/options.ts";
import { keywordTest, riskTest } from "../../src/context/signals.ts";

const missed = (isMatch, lines) => lines.filter((line) => !isMatch(line));

test("keywords match in their forms, and not inside other words", () => {
  const telling = [
    "a regression",
    "Broken again",
    "it broke",
    "fix later",
    "TODO:",
    "a hack",
    "XXX",
    "known issue",
    "revert this",
    "rollback",
    "isBroken",
  ];
  expect(missed(keywordTest(), telling)).toEqual([]);
  expect(["the broker", "toDouble", "hackathon"].filter(keywordTest())).toEqual([]);
});

test("risky patterns match as parts of identifiers", () => {
  const risky = [
    "readMutex",
    "data race",
    "DEADLOCK",
    "leaks",
    "eval(x)",
    "exec(x)",
    "execSync(x)",
    "DROP TABLE t",
    "DROP COLUMN c",
    "TRUNCATE t",
    "unsafe {",
    "# nosec",
    "skipAuth",
    "SKIP_AUTH",
  ];
  expect(missed(riskTest(), risky)).toEqual([]);
  expect(
    ["trace", "brace", "nanoseconds", "retrieval(x)", "skipAuthor", "bleak"].filter(riskTest()),
  ).toEqual([]);
});

test("a user's regex keeps no state between lines", () => {
  const { riskyPatternRegex } = optionsSchema.parse({ riskyPatternRegex: /boom/gy });
  expect(missed(riskTest(riskyPatternRegex), ["a boom", "boom", "boom"])).toEqual([]);
});
