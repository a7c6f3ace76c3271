import { createRepository } from "@pugi/testkit/repository";

export const SMALL_PARTS = { maxDiffBytes: 250 };

/** A change of so many parts, given `SMALL_PARTS`. */
export function withParts(count, base = { "a.ts": "" }) {
  const repo = createRepository(base);
  for (let part = 0; part < count; part++) repo.write({ [`f${part}.ts`]: "x();".repeat(40) });
  return repo;
}
