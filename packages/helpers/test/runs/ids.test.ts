import { expect, test } from "vitest";
import { findRunId, newRunId } from "../../src/runs/ids.ts";

const IDS = ["20270102-000000000-12ab", "20270101-000000000-34ab"];

test("an id starts with its time", () => {
  expect(newRunId(new Date("2027-01-02T03:04:05.006Z"))).toMatch(/^20270102-030405006-\w{4}$/);
});

test("a run is found by any end of its id that no other has", () => {
  expect(findRunId(IDS, "4ab", "log")).toBe(IDS[1]);
  expect(findRunId(IDS, IDS[0], "log")).toBe(IDS[0]);
  expect(() => findRunId(IDS, "ab", "log")).toThrow('Several runs end in "ab".');
  expect(() => findRunId(IDS.slice(1), "", "log")).toThrow('There is no run "".');
});
