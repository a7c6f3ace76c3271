import { Readable } from "node:stream";
import * as fc from "fast-check";
import { expect, test } from "vitest";
import { readLines } from "../../src/text/json.ts";

test("lines come out whole wherever the chunks break", async () => {
  const line = fc.array(fc.constantFrom("a", "é", "😀", "\u2028", "\r"), { minLength: 1 });
  const lines = fc.array(line.map((characters) => characters.join("")));
  const property = fc.asyncProperty(lines, fc.array(fc.nat(200)), async (expected, offsets) => {
    const bytes = Buffer.from(expected.join("\n"));
    const cuts = [0, ...offsets.toSorted((a, b) => a - b)];
    const chunks = cuts.map((cut, index) => bytes.subarray(cut, cuts[index + 1]));
    expect(await Array.fromAsync(readLines(Readable.from(chunks)))).toEqual(expected);
  });
  await fc.assert(property, { seed: 4 });
});

test("endless output is refused", async () => {
  const chunk = Buffer.alloc(8 * 1024 * 1024, "x");
  async function* flood() {
    for (;;) yield chunk;
  }
  await expect(Array.fromAsync(readLines(flood(), 128))).rejects.toThrow("more than 128 MB");
});
