import { createRepository } from "@pugi/testkit/repository";
import * as fc from "fast-check";
import { expect, test } from "vitest";
import { numbered, run, startSession, view } from "../drive.ts";

const FILES = ["a.txt", "b.txt"];
const LENGTH = 30;
/** Each edit has a line of its own, far enough from the others to merge cleanly. */
const SPACING = 4;
const STEPS = ["edit", "edit", "commit", "switch", "merge", "pull", "rebase", "look", "review"];

const walks = await fc.sample(
  fc.array(fc.tuple(fc.constantFrom(...STEPS), fc.constantFrom(...FILES)), {
    minLength: LENGTH,
    maxLength: LENGTH,
  }),
  { seed: 17, numRuns: 2 },
);

test.each(walks.map((steps, index) => [index, steps]))(
  "through commits, checkouts, merges and pulls, no unreviewed line is hidden (walk %i)",
  async (_, steps) => {
    const origin = createRepository(
      Object.fromEntries(FILES.map((name) => [name, numbered((LENGTH + 1) * SPACING)])),
    );
    const clone = origin.clone();
    clone.git("branch", "topic");
    const { host } = await startSession(clone);
    const reviewed = new Set();
    let other = "topic";
    const ownLines = () => FILES.flatMap((name) => clone.read(name).match(/^mine.*/gm) ?? []);

    async function expectNothingHidden() {
      const { text, exitCode } = await run(clone, [], host);
      expect(exitCode, text).toBe(0);
      const shown = text.match(/(?<=^\+)mine.*/gm) ?? [];
      const hidden = ownLines().filter((line) => !reviewed.has(line) && !shown.includes(line));
      expect(hidden, steps.join(" ")).toEqual([]);
    }

    for (const [index, [step, file]] of steps.entries()) {
      const line = (index + 1) * SPACING;
      const edited = (repository, author) => ({
        [file]: repository.read(file).replace(`line ${line}\n`, `${author} ${line}\n`),
      });
      if (step === "edit") clone.write(edited(clone, "mine"));
      if (step === "look") await expectNothingHidden();
      if (step === "review") {
        await expectNothingHidden();
        await (await view(clone, { host })).close("M", "q");
        for (const own of ownLines()) reviewed.add(own);
      }
      if (["commit", "switch", "merge"].includes(step)) clone.commit(`Step ${index}`);
      if (step === "merge") clone.git("merge", "--no-edit", other);
      if (step === "switch") {
        clone.git("switch", other);
        other = other === "topic" ? "main" : "topic";
      }
      if (step === "pull" || step === "rebase") {
        origin.commit(`Upstream ${index}`, edited(origin, "theirs"));
        const way = step === "pull" ? "--no-rebase" : "--rebase";
        clone.git("pull", way, "--autostash", "--no-edit", "origin", "main");
      }
    }
    await expectNothingHidden();
  },
);
