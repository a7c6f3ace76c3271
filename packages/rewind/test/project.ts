import { execFileSync } from "node:child_process";
import { createHash } from "node:crypto";
import { existsSync, lstatSync, readdirSync, readFileSync, readlinkSync } from "node:fs";
import { setTimeout as sleep } from "node:timers/promises";
import type { Host } from "@pugi/host/contract/host";
import { runCommand, testHost } from "@pugi/testkit/command";
import { createRepository, type Files, TestRepository } from "@pugi/testkit/repository";
import { scratchFolder } from "@pugi/testkit/scratch";
import { assert, expect } from "vitest";
import { listCheckpoints } from "../src/helpers/snapshot/store/log.ts";
import { openStore } from "../src/helpers/snapshot/store/store.ts";
import { plugin } from "../src/plugin.ts";

/** The mode and the content of every path, by its name in latin1. */
export type Picture = Record<string, string>;

/** `resize MEGABYTES FILE...` in a script, since not every macOS has `truncate`. */
const RESIZE =
  'resize() { size=$1; shift; for file; do dd if=/dev/null of="$file" bs=1048576 seek=$size; done; }';

/** A folder with rewind in it. */
export class Project extends TestRepository {
  static create(files?: Files): Project {
    return new Project(createRepository(files).root);
  }

  static withoutGit(files: Files): Project {
    const project = new Project(scratchFolder("plain"));
    project.write(files);
    return project;
  }

  sh(script: string): void {
    const identity = { GIT_AUTHOR_NAME: "T", GIT_COMMITTER_NAME: "T", EMAIL: "t@example.com" };
    const env = { ...process.env, ...identity };
    execFileSync("sh", ["-ec", `${RESIZE}\n${script}`], { cwd: this.root, env, stdio: "pipe" });
  }

  run(words: string[], host: Partial<Host> = {}) {
    return runCommand(plugin, words, { cwd: this.root, ...host });
  }

  /** Runs a command that has to succeed. */
  async json(...words: string[]) {
    const result = await this.run([...words, "--format", "json"]);
    assert.equal(result.exitCode, 0, result.text);
    return JSON.parse(result.text);
  }

  async checkpoint(): Promise<string> {
    return (await this.json("checkpoint")).id;
  }

  restore(id: string, ...paths: string[]) {
    return this.json("restore", id, ...paths, "--yes");
  }

  undo() {
    return this.json("undo", "--yes");
  }

  host(session = "session", overrides: Partial<Host> = {}): Host {
    return testHost({ cwd: this.root, session: { id: session }, ...overrides });
  }

  /** Plays one turn of an agent through the hooks, and returns the checkpoint from before it. */
  async turn(
    prompt: string,
    files: Files,
    { session = "session", ends = true } = {},
  ): Promise<string> {
    await plugin.hooks?.beforePrompt?.({ id: prompt, text: prompt }, this.host(session));
    const taken = await listCheckpoints(await this.store(), session);
    this.write(files);
    if (ends) await plugin.hooks?.afterReply?.({ id: prompt }, this.host(session));
    return taken.at(-1)?.id ?? "";
  }

  store() {
    return openStore({ cwd: this.root });
  }

  picture(): Picture {
    return pictureOf(this.root, (name) => name !== ".git");
  }

  /** The picture without its modes, which depend on the system. */
  contents(): Record<string, string> {
    const entries = Object.entries(this.picture());
    return Object.fromEntries(entries.map(([path, facts]) => [path, facts.replace(/^\d+ /, "")]));
  }

  /** Every byte of git's own files: HEAD, the index, refs, the stash, config and objects. */
  gitState(): Picture {
    if (!existsSync(this.path(".git"))) return {};
    return pictureOf(this.git("rev-parse", "--path-format=absolute", "--git-common-dir"));
  }

  /** Git checks every object, and that all which the checkpoints need is there. */
  async expectValidStore(): Promise<void> {
    const store = await this.store();
    const roots = (await listCheckpoints(store)).flatMap(({ tree, manifest }) => [tree, manifest]);
    const report = new TestRepository(store.root).git(
      "fsck",
      "--full",
      "--no-dangling",
      ...new Set(roots),
    );
    assert.equal(report, "");
  }
}

/** Lets the files grow old enough for the stat cache to trust them, which is the harder case. */
export function age(): Promise<void> {
  return sleep(30);
}

export function pictureOf(root: string, includesTop = (_name: string) => true): Picture {
  const picture: Picture = {};
  const place = (path: string) =>
    Buffer.concat([Buffer.from(`${root}/`), Buffer.from(path, "latin1")]);
  const paths = readdirSync(root, "latin1").filter(includesTop);
  for (const path of paths) {
    const stats = lstatSync(place(path));
    let content = "";
    if (stats.isSymbolicLink()) content = readlinkSync(place(path), "latin1");
    if (stats.isFile()) content = summarise(readFileSync(place(path)));
    if (stats.isDirectory()) {
      paths.push(...readdirSync(place(path), "latin1").map((name) => `${path}/${name}`));
    }
    picture[path] = `${stats.mode.toString(8)} ${content}`;
  }
  return picture;
}

function summarise(bytes: Buffer): string {
  return bytes.length > 100
    ? createHash("sha1").update(bytes).digest("hex")
    : bytes.toString("latin1");
}

export interface Scenario {
  /** Shell lines, run in a repository whose one commit holds `a`, `b` and `src/c`. */
  setup?: string;
  change: string;
  /** What a restore has to leave as the change made it, with all that is below it. */
  stays?: string[];
  /** Paths to name in the restore, besides the whole project. */
  named?: string[];
}

/** Checkpoint, change, restore, undo and undo again, comparing everything at each point. */
export async function expectRoundTrip(
  { setup = "", change, stays = [], named = [] }: Scenario,
  project = Project.create({ a: "a\n", b: "b\n", "src/c": "c\n" }),
): Promise<void> {
  project.sh(setup);
  await age();
  const gitAtFirst = project.gitState();
  const before = project.picture();
  const id = await project.checkpoint();
  expect(project.picture()).toEqual(before);
  expect(project.gitState()).toEqual(gitAtFirst);

  project.sh(change);
  const after = project.picture();
  const git = project.gitState();
  const isStaying = ([path]: [string, string]) =>
    stays.some((top) => `${path}/`.startsWith(`${top}/`));
  const restored = Object.fromEntries([
    ...Object.entries(before).filter((entry) => !isStaying(entry)),
    ...Object.entries(after).filter(isStaying),
  ]);
  expect(restored, "the scenario has to give the restore something to do").not.toEqual(after);

  const moves = [
    [() => project.restore(id, ".", ...named), restored],
    [() => project.undo(), after],
    [() => project.undo(), restored],
  ] as const;
  for (const [move, expected] of moves) {
    await move();
    expect(project.picture()).toEqual(expected);
    expect(project.gitState()).toEqual(git);
  }
  await project.expectValidStore();
}
