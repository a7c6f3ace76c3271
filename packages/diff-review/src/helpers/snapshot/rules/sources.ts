// Generated copy of packages/helpers/src/snapshot/rules/sources.ts. Edit that file and run `pnpm sync`.
import { hash } from "node:crypto";
import { statSync } from "node:fs";
import { homedir } from "node:os";
import { join, resolve } from "node:path";
import type { RawPath } from "../base/paths.ts";
import type { Store } from "../store/store.ts";
import { Checkout } from "./checkout.ts";

/** What decides, apart from `.gitignore` files, which paths of one checkout are captured. */
export interface RuleSource {
  top: RawPath;
  index: Watched;
  /** A hash of the tracked names, which most changes to the index leave as they were. */
  tracked: string;
  settings: Watched[];
  /** Where the checkout keeps its packs, if the store can read them. */
  packs?: string;
}

interface Watched {
  path: string;
  signature: string;
}

/** The files are examined before git reads them, so a change in between is seen the next time. */
export async function readSource(
  checkout: Checkout,
): Promise<{ source: RuleSource; names: Buffer }> {
  const gitFiles = ["index", "objects/pack", "info/exclude", "config", "config.worktree"];
  const [answer, excludesFile] = await Promise.all([
    checkout.git([
      "rev-parse",
      "--show-object-format",
      ...gitFiles.flatMap((file) => ["--git-path", file]),
    ]),
    checkout.git(["config", "--type=path", "core.excludesFile"], { answers: [1] }),
  ]);
  const [format, ...paths] = `${answer.toString()}${excludesFile.toString()}`.trimEnd().split("\n");
  const [indexPath = "", packs, ...settingPaths] = paths.map((path) =>
    resolve(checkout.folder, path),
  );
  const index = watch(indexPath);
  const settings = [...settingPaths, ...userSettings()].map(watch);
  const names = await checkout.listTracked();
  const source = { top: checkout.top, index, settings, tracked: hash("sha1", names) };
  return { source: format === "sha1" ? { ...source, packs } : source, names };
}

/** The sources with fresh signatures, or `undefined` when a rule may have changed. */
export async function confirmSources(
  store: Store,
  sources: RuleSource[],
): Promise<RuleSource[] | undefined> {
  const confirmed: RuleSource[] = [];
  for (const source of sources) {
    if (source.settings.some(({ path, signature }) => watch(path).signature !== signature)) {
      return undefined;
    }
    const index = watch(source.index.path);
    if (index.signature !== source.index.signature) {
      // A submodule may be gone. Any other fault comes up again when the rules are read afresh.
      const names = await new Checkout(store, source.top).listTracked().catch(() => undefined);
      if (!names || hash("sha1", names) !== source.tracked) return undefined;
    }
    confirmed.push({ ...source, index });
  }
  return confirmed;
}

function userSettings(): string[] {
  const folder = join(process.env.XDG_CONFIG_HOME || join(homedir(), ".config"), "git");
  const config = process.env.GIT_CONFIG_GLOBAL || join(homedir(), ".gitconfig");
  return [config, join(folder, "config"), join(folder, "ignore")];
}

function watch(path: string): Watched {
  try {
    const { ctimeMs, size, ino } = statSync(path, { throwIfNoEntry: false }) ?? {};
    return { path, signature: [ctimeMs, size, ino].join() };
  } catch {
    return { path, signature: "out of reach" };
  }
}
