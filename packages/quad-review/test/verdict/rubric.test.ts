import * as fc from "fast-check";
import { expect, test } from "vitest";
import { SEVERITIES } from "../../src/record/finding.ts";
import { SEAT_NAMES } from "../../src/record/seats.ts";
import { decide } from "../../src/verdict/rubric.ts";

const vote = fc.record({
  seat: fc.constantFrom(...SEAT_NAMES),
  severity: fc.constantFrom(...SEVERITIES),
  finding: fc.constantFrom("one", "other"),
});
const texts = fc.array(fc.constant("something"), { maxLength: 1 });
const facts = fc.record({
  votes: fc.array(vote, { maxLength: 4 }),
  gaps: texts,
  addsSecret: fc.boolean(),
  warnings: texts,
});

test("a gap is never green, a further vote never softens, and a repeated one changes nothing", async () => {
  const property = fc.property(facts, vote, (given, another) => {
    const { rule, verdict } = decide(given);
    if (given.gaps.length > 0) expect(["BLOCK", "INCOMPLETE"]).toContain(verdict);
    expect(decide({ ...given, votes: [...given.votes, another] }).rule).toBeLessThanOrEqual(rule);
    expect(decide({ ...given, votes: [...given.votes, ...given.votes] }).rule).toBe(rule);
  });
  await fc.assert(property, { seed: 5, numRuns: 1000 });
});
