import { createRepository } from "@pugi/testkit/repository";
import * as fc from "fast-check";
import { expect, test } from "vitest";
import { readSamples } from "../../src/git/samples.ts";

const SIZES = [0, 1, 7999, 8000, 8001, 65_500, 200_000];

test("each sample is the start of its own file, stored or not, wherever git's output is cut", async () => {
  const contents = SIZES.map((size, index) => Buffer.alloc(size, `${index} blob 3\n\0`));
  const repository = createRepository(Object.fromEntries(contents.entries()));
  const stored = contents.map((_, index) => repository.git("rev-parse", `HEAD:${index}`));
  const entry = fc
    .tuple(fc.nat(SIZES.length - 1), fc.constantFrom("stored", "0".repeat(40), "f".repeat(40)))
    .map(([index, id]) => ({ path: String(index), newId: id === "stored" ? stored[index] : id }));

  const property = fc.asyncProperty(fc.array(entry, { maxLength: 40 }), async (entries) => {
    const samples = await Array.fromAsync(readSamples({ root: repository.root }, entries));
    expect(new Set(samples.map(([sampled]) => sampled))).toEqual(new Set(entries));
    expect(samples).toHaveLength(entries.length);
    for (const [{ path }, sample] of samples) {
      expect(sample.equals(contents[Number(path)].subarray(0, 8000))).toBe(true);
    }
  });
  await fc.assert(property, { seed: 1, numRuns: 30 });
});
