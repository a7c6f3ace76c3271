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
const KINDS = [
  "write",
  "write",
  "write",
  "delete",
  "rename",
  // Windows makes links only with a privilege.
  process.platform === "win32" ? "write" : "link",
  "folder",
  "chmod",
  "ignore",
  "wait",
  "checkpoint",
  "restore",
  "undo",
];
const GIT_KINDS = ["secret", "secret", "nest", "switch", "clean", "restore"];

function sampleWalks(kinds: string[]) {
  const move = fc.record({
    kind: fc.constantFrom(...kinds),
    path,
    other: path,
    number: fc.nat(1000),
  });
  return fc.sample(fc.array(move, { minLength: 60, maxLength: 60 }), {
    seed: Number(SEED),
    numRuns: Number(RUNS),
  });
}
type Move = { kind: string; path: string[]; other: string[]; number: number };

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
  const existing = Object.entries(project.picture()).filter(([name]) => !name.includes(".git"));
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
  const walks = await sampleWalks(KINDS);
  expect(walks).not.toEqual([]);
  for (const steps of walks) await walk(steps, mayIgnore);
});

const IGNORE_SECRETS = "mkdir -p .git/info; echo .env > .git/info/exclude";

function editWithGit(project: Project, move: Move): void {
  const { kind, path, number } = move;
  const folders = Object.keys(project.picture()).filter((name) => {
    return !name.includes(".git") && lstatSync(project.path(name)).isDirectory();
  });
  const folder = folders[number % folders.length];
  if (kind === "secret") {
    writeFileSync(clearWayTo(project, [...path.slice(1), ".env"]), `${number}`);
  } else if (kind === "nest" && folder) project.sh(`cd ${folder}; git init -q; ${IGNORE_SECRETS}`);
  else if (kind === "clean") project.git("clean", "-qfdx");
  else if (kind === "switch") {
    const branch = ["main", "side"][number % 2];
    // Git refuses to add a nested repository that has no commit.
    project.sh(
      `git add -A --ignore-errors || :; git commit -q --allow-empty -m work; git switch -qf ${branch} || :`,
    );
  } else edit(project, move, false);
}

/** Every path is as in the checkpoint, or the restore has said that it is not, and why. */
function expectNothingHidden(
  { kept, lost },
  before: Picture,
  after: Picture,
  target: Picture,
): void {
  const named = [...kept, ...lost].map((entry) => `${entry.path}/`);
  for (const name of new Set([
    ...Object.keys(target),
    ...Object.keys(before),
    ...Object.keys(after),
  ])) {
    const isGit = name.split("/").includes(".git");
    if (isGit || (name.endsWith(".env") && name in before)) {
      expect(after[name], name).toBe(before[name]);
    }
    if (isGit || after[name] === target[name]) continue;

    const isNamed = named.some((top) => `${name}/`.startsWith(top));
    const holdsWhatStays =
      !(name in target) && Object.keys(after).some((other) => other.startsWith(`${name}/`));
    expect(isNamed || holdsWhatStays, `${name} differs in silence`).toBe(true);
  }
  for (const { path, reason } of kept) {
    const cause = { ignored: /\.env$/, occupied: /\.env$/ }[reason] ?? /\/\.git$/;
    const hasCause = Object.keys(before).some(
      (name) => `${name}/`.startsWith(`${path}/`) && cause.test(name),
    );
    expect(
      hasCause || (reason === "ignored" && path in target),
      `${path} is kept as ${reason}`,
    ).toBe(true);
  }
}

async function walkWithGit(moves: Move[]): Promise<number> {
  const project = Project.create({ a: "tracked", "b/a.log": "tracked" });
  project.sh(`${IGNORE_SECRETS}; git branch side`);
  const branchNow = () => project.git("branch", "--show-current");
  const save = async () => ({
    id: await project.checkpoint(),
    picture: project.picture(),
    branch: branchNow(),
  });
  const saved = [await save()];
  let restores = 0;

  for (const step of moves) {
    if (step.kind === "wait") {
      await age();
    } else if (step.kind === "checkpoint") {
      saved.push(await save());
      await expectCacheAgreesWithDisk(project);
    } else if (step.kind === "restore" || step.kind === "undo") {
      const target = saved[step.number % saved.length];
      const [before, git] = [project.picture(), project.gitState()];
      const result = await project.restore(target.id);
      expectNothingHidden(result, before, project.picture(), target.picture);
      expect(project.gitState()).toEqual(git);
      expect(result.warnings.some(({ kind }) => kind === "branch")).toBe(
        target.branch !== branchNow(),
      );
      if (result.undoId === null) continue;
      restores++;
      if (step.kind !== "undo") continue;
      await project.undo();
      expect(project.picture()).toEqual(before);
    } else {
      editWithGit(project, step);
    }
  }
  await project.json("prune");
  await project.expectValidStore();
  return restores;
}

test("a random walk with nested repositories, ignored files and branch switches hides and loses nothing", async () => {
  let restores = 0;
  for (const moves of await sampleWalks([...KINDS, ...GIT_KINDS])) {
    restores += await walkWithGit(moves);
  }
  expect(restores).toBeGreaterThan(3);
});
