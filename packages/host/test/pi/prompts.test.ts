import { expect, test } from "vitest";
import { textOf } from "../../src/pi/model-api.ts";
import { targetOf, withSavedContext } from "../../src/pi/prompts.ts";
import entries from "./fixtures/session-v1.json" with { type: "json" };

test.each([
  ["m1", "before"],
  ["c1", "before"],
  ["a1", undefined],
  ["t1", undefined],
  ["a2", "after"],
  ["p1", "after"],
  ["a3", undefined],
])("a saved branch that ends at %s stands %s its prompt", (leaf, moment) => {
  const branch = entries.slice(0, entries.findIndex((entry) => entry.id === leaf) + 1);
  expect(targetOf(branch)).toEqual(moment && { sessionId: "s1", promptId: "m1", moment });
});

test("saved context joins its own prompt", () => {
  const session = {
    plugin: { name: "sample" },
    context: { sessionManager: { getBranch: () => entries } },
  };
  const prompts = entries.flatMap(({ message }) => (message?.role === "user" ? [message] : []));
  expect(withSavedContext(session, prompts).map(textOf)).toEqual([
    "Look.\nDo not edit.",
    "Sent without the plugin.",
  ]);
});
