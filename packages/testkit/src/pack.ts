import { createHash } from "node:crypto";
import { cpSync, existsSync, readdirSync, readFileSync, statSync, symlinkSync } from "node:fs";
import { mkdir, readdir, rename, rm, stat, utimes } from "node:fs/promises";
import { join } from "node:path";
import { hasCode, ignoreMissing } from "@pugi/toolkit/errors";
import { execa } from "execa";
import { PROGRAM_CACHE } from "./programs.ts";
import { scratchFolder } from "./scratch.ts";

export const WORKSPACE = join(import.meta.dirname, "..", "..", "..");

const PACKED = join(PROGRAM_CACHE, "packed");
const NOT_SOURCES = new Set(["node_modules", "dist", "test", "e2e", "bench"]);
const KEEP_MS = 60 * 60 * 1000;

export interface Packed {
  tarball: string;
  /** The tarball unpacked, outside the checkout. Tests share it, so none may write in it. */
  folder: string;
}

/**
 * Builds and packs a plugin, once for each state of its sources. The build runs in a copy and is
 * published by one rename, so any number of processes can call this at once.
 */
export async function packPlugin(name: string): Promise<Packed> {
  const target = join(PACKED, `${name}-${fingerprint(name)}`);
  if (!existsSync(target)) {
    await mkdir(PACKED, { recursive: true });
    await removeUnused();
    const draft = scratchFolder("draft", PACKED);
    await build(name, draft);
    await rename(draft, target).catch((error: unknown) => {
      if (!hasCode(error, "ENOTEMPTY", "EEXIST")) throw error;
    });
  }
  await utimes(target, new Date(), new Date());
  return { tarball: join(target, `${name}.tgz`), folder: join(target, "package") };
}

async function build(name: string, destination: string): Promise<void> {
  const original = join(WORKSPACE, "packages", name);
  const stage = scratchFolder("stage");
  const cwd = join(stage, "packages", name);
  for (const source of sourcesOf(name)) {
    cpSync(join(original, source), join(cwd, source), { recursive: true });
  }
  cpSync(join(WORKSPACE, "tsconfig.base.json"), join(stage, "tsconfig.base.json"));
  symlinkSync(join(WORKSPACE, "node_modules"), join(stage, "node_modules"));
  symlinkSync(join(original, "node_modules"), join(cwd, "node_modules"));

  await execa("npm", ["pack", "--pack-destination", destination], { cwd });
  const [tarball = ""] = await readdir(destination);
  await rename(join(destination, tarball), join(destination, `${name}.tgz`));
  await execa("tar", ["-xzf", `${name}.tgz`], { cwd: destination });
}

function sourcesOf(name: string): string[] {
  return readdirSync(join(WORKSPACE, "packages", name)).filter((entry) => !NOT_SOURCES.has(entry));
}

function fingerprint(name: string): string {
  const hash = createHash("sha256").update(readFileSync(join(WORKSPACE, "pnpm-lock.yaml")));
  function add(path: string): void {
    if (statSync(path).isFile()) hash.update(path).update(readFileSync(path));
    else for (const entry of readdirSync(path)) add(join(path, entry));
  }
  for (const part of [name, "host", "toolkit", "harness", "packaging"]) {
    for (const source of sourcesOf(part)) add(join(WORKSPACE, "packages", part, source));
  }
  return hash.digest("hex").slice(0, 16);
}

async function removeUnused(): Promise<void> {
  for (const entry of await readdir(PACKED)) {
    const stats = await stat(join(PACKED, entry)).catch(ignoreMissing);
    if (stats && stats.mtimeMs < Date.now() - KEEP_MS) {
      await rm(join(PACKED, entry), { recursive: true, force: true });
    }
  }
}
