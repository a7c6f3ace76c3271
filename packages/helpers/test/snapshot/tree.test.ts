import { createRepository } from "@pugi/testkit/repository";
import * as fc from "fast-check";
import { expect, test } from "vitest";
import { MODES } from "../../src/git/modes.ts";
import { type NamedEntry, Tree, writeTree } from "../../src/snapshot/objects/tree.ts";
import { gitIn, storeOf } from "./stores.ts";

// These sort on either side of the slash that git imagines after a folder's name.
const name = fc.string({
  unit: fc.constantFrom("a", " ", "-", "0", "\xe9"),
  minLength: 1,
  maxLength: 3,
});
const entry = fc
  .record({
    name,
    mode: fc.constantFrom(MODES.file, MODES.executable, MODES.tree),
    // An id can hold the bytes that separate the fields.
    id: fc.constantFrom("0020", "abcd"),
  })
  .map((item) => ({ ...item, id: item.id.padEnd(40, item.mode === MODES.tree ? "1" : "2") }));
const entries = fc.uniqueArray(entry, { selector: ({ name }) => name, maxLength: 60, size: "max" });

function byName(list: Iterable<NamedEntry>) {
  return new Map([...list].map((item) => [item.name, { ...item }]));
}

test("trees are in git's order, and give back their entries and their differences", async () => {
  const store = await storeOf(createRepository());
  function save(list: NamedEntry[]): Tree {
    const whole = writeTree(store, [], list);
    const others = list.filter((_, index) => index % 3 === 0);
    const inOrder = [...new Tree(store, whole)].filter((item) => !byName(others).has(item.name));
    expect(writeTree(store, inOrder, others)).toBe(whole);
    return new Tree(store, whole);
  }

  await fc.assert(
    fc.property(entries, entries, (first, second) => {
      const [one, other] = [byName(first), byName(second)];
      const names = [...new Set([...one.keys(), ...other.keys()])];
      const tree = save(first);
      expect(byName(tree)).toEqual(one);
      expect(names.map((key) => tree.get(key))).toEqual(names.map((key) => one.get(key)));

      const differing = names.filter(
        (key) => JSON.stringify(one.get(key)) !== JSON.stringify(other.get(key)),
      );
      expect(tree.namesDifferingFrom(save(second))).toEqual(new Set(differing));
    }),
    { seed: 1, numRuns: 100 },
  );
  expect(gitIn(store, "fsck", "--no-dangling")).toBe("");
});
