import { cleanEnvironment } from "@pugi/testkit/environment";
import { scratchFolder } from "@pugi/testkit/scratch";
import { expect, test } from "vitest";
import { discoverHarnesses, harness } from "../src/harness.ts";

const { signal } = new AbortController();
const setup = { model: "default", instructions: "Ours" };

test("programs that are not installed are reported in order, with how to get them", async () => {
  const found = await discoverHarnesses(signal, {
    env: cleanEnvironment({ PATH: scratchFolder() }),
  });
  const missing = { usable: false, next: expect.stringContaining("npm install") };
  expect(found).toMatchObject(["pi", "claude", "codex"].map((name) => ({ name, ...missing })));
});

test.each([
  [{ model: "--help" }, "not a model id"],
  [{ effort: "extreme" }, "no effort level"],
])("refuses %j", async (choice, message) => {
  await expect(
    harness("claude", { env: cleanEnvironment() }).start({ ...setup, ...choice }),
  ).rejects.toThrow(message);
});
