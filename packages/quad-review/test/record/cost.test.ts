import { expect, test } from "vitest";
import { formatUsd } from "../../src/record/cost.ts";

test.each([
  [0, "$0.00"],
  [0.0000005, "$0.0000005"],
  [0.00456, "$0.0046"],
  [0.00999, "$0.01"],
  [0.25, "$0.25"],
  [999.999, "$1,000.00"],
])("%d dollars read as %s", (usd, text) => {
  expect(formatUsd(usd)).toBe(text);
});
