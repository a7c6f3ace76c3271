import {
  chmodSync,
  lstatSync,
  mkdirSync,
  renameSync,
  rmSync,
  symlinkSync,
  writeFileSync,
} from "node:fs";
import * as fc from "fast-check";
import { expect, test } from "vitest";
import { dropCache } from "../src/helpers/snapshot/cache/file.ts";
import { capture } from "../src/helpers/snapshot/capture.ts";
import { age, type Picture, Project } from "./project.ts";

// A longer search: PUGI_TEST_SEED=7 PUGI_TEST_RUNS=100 vitest run random-walk --testTimeout 0
const { PUGI_TEST_SEED: SEED = "1", PUGI_TEST_RUNS: RUNS = "2" } = process.env;

const path = fc.array(fc.constantFrom("a", "b", "a.log"), { minLength: 1, maxLength: 3 });
const move = fc.record({
  kind: fc.constantFrom(
    "write",
    "write",
    "write",
    "delete",
    "rename",
    "link",
    "folder",
    "chmod",
    "ignore",
    "wait",
    "checkpoint",
    "restore",
    "undo",
  ),
  path,
  other: path,
  number: fc.nat(1000),
});
type Move = typeof move extends fc.Arbitrary<infer Value> ? Value : never;

/** Makes the folders above a path, removing whatever stands in their way. */
function clearWayTo(project: Project, names: string[]): string {
  for (let depth = 1; depth < names.length; depth++) {
    const folder = project.path(names.slice(0, depth).join("/"));
    if (lstatSync(folder, { throwIfNoEntry: false })?.isDirectory()) continue;
    rmSync(folder, { force: true });
    mkdirSync(folder);
  }
  const place = project.path(names.join("/"));
  rmSync(place, { recursive: true, force: true });
  return place;
}

function edit(project: Project, { kind, path, other, number }: Move, mayIgnore: boolean): void {
  const existing = Object.entries(project.picture()).filter(([name]) => name !== ".gitignore");
  const [chosen, facts] = existing[number % existing.length] ?? ["", ""];
  if (kind === "write") writeFileSync(clearWayTo(project, path), `${number}\r\n`);
  if (kind === "delete") clearWayTo(project, path);
  if (kind === "link") symlinkSync(other.join("/"), clearWayTo(project, path));
  if (kind === "folder") mkdirSync(clearWayTo(project, path));
  if (kind === "ignore" && mayIgnore) {
    project.write({ ".gitignore": ["", "*.log", "b/", "/a"][number % 4] ?? "" });
  }
  if (kind === "chmod" && chosen && !facts.startsWith("12")) {
    chmodSync(
      project.path(chosen),
      facts.startsWith("4") ? 0o700 : ([0o600, 0o755, 0o664][number % 3] ?? 0),
    );
  }
  if (kind === "rename" && chosen) {
    renameSync(project.path(chosen), project.path("moving"));
    renameSync(project.path("moving"), clearWayTo(project, path));
  }
}

async function expectCacheAgreesWithDisk(project: Project): Promise<void> {
  const store = await project.store();
  const cached = await capture(store);
  dropCache(store);
  expect(await capture(store)).toEqual(cached);
}

async function walk(moves: Move[], mayIgnore: boolean): Promise<void> {
  const project = Project.create({ a: "tracked", "b/a.log": "tracked" });
  const saved = [{ id: await project.checkpoint(), picture: project.picture() }];
  let undoPicture: Picture | undefined;

  for (const step of moves) {
    const before = project.picture();
    if (step.kind === "wait") {
      await age();
    } else if (step.kind === "checkpoint") {
      saved.push({ id: await project.checkpoint(), picture: before });
      await expectCacheAgreesWithDisk(project);
    } else if (step.kind === "restore" || (step.kind === "undo" && undoPicture)) {
      const target = step.kind === "restore" ? saved[step.number % saved.length] : undefined;
      const { undoId } = await (target ? project.restore(target.id) : project.undo());
      if (!mayIgnore) expect(project.picture()).toEqual(target?.picture ?? undoPicture);
      if (undoId === null) continue;
      undoPicture = before;
      if (!mayIgnore) continue;
      // Ignored files may stay, so the test here is that the way back is exact.
      undoPicture = project.picture();
      await project.undo();
      expect(project.picture()).toEqual(before);
    } else {
      edit(project, step, mayIgnore);
    }
  }
  await project.json("prune");
  await project.expectValidStore();
}

test.each([
  ["reaches every checkpoint exactly", false],
  ["loses no byte while the ignore rules change", true],
])("a random walk of edits, checkpoints, restores and undos %s", async (_, mayIgnore) => {
  const moves = fc.array(move, { minLength: 60, maxLength: 60 });
  const walks = await fc.sample(moves, { seed: Number(SEED), numRuns: Number(RUNS) });
  expect(walks).not.toEqual([]);
  for (const steps of walks) await walk(steps, mayIgnore);
});
