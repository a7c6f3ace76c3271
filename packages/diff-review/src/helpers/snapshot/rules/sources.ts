// Generated copy of packages/helpers/src/snapshot/rules/sources.ts. Edit that file and run `pnpm sync`.
import { hash } from "node:crypto";
import { homedir } from "node:os";
import { join, resolve } from "node:path";
import type { RawPath } from "../base/paths.ts";
import { SortedList } from "../base/sorted.ts";
import { fileSignature } from "../base/stat.ts";
import type { Store } from "../store/store.ts";
import { Checkout } from "./checkout.ts";
import { refreshHead, type WatchedHead } from "./head.ts";

/** What decides, apart from `.gitignore` files, which paths of one checkout are captured. */
export interface RuleSource {
  top: RawPath;
  index: Watched;
  /** A hash of the tracked names, which most changes to the index leave as they were. */
  tracked: string;
  trackedCount: number;
  settings: Watched[];
  /** Where the checkout keeps its packs, if the store can read them. */
  packs?: string;
  /** A plain folder has none. */
  head?: WatchedHead;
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
      "--git-dir",
      "--git-common-dir",
      ...gitFiles.flatMap((file) => ["--git-path", file]),
    ]),
    checkout.git(["config", "--type=path", "core.excludesFile"], { answers: [1] }),
  ]);
  const [format, ...paths] = `${answer.toString()}${excludesFile.toString()}`.trimEnd().split("\n");
  const [gitDir = "", commonDir = "", indexPath = "", packs, ...settingPaths] = paths.map((path) =>
    resolve(checkout.folder, path),
  );
  const index = watch(indexPath);
  const settings = [...settingPaths, ...userSettings()].map(watch);
  const [names, head] = await Promise.all([
    checkout.listTracked(),
    checkout.isRepository ? refreshHead(checkout, { gitDir, commonDir }) : undefined,
  ]);
  const source = {
    top: checkout.top,
    index,
    settings,
    tracked: hash("sha1", names),
    trackedCount: new SortedList(names).length,
    packs: format === "sha1" ? packs : undefined,
    head,
  };
  return { source, names };
}

/** The sources whose rules are as they were, each with a fresh signature and HEAD. */
export async function confirmSources(store: Store, sources: RuleSource[]): Promise<RuleSource[]> {
  const confirmed: RuleSource[] = [];
  for (const source of sources) {
    // A repository may be gone. Any other fault comes up again when its rules are read afresh.
    const fresh = await confirm(store, source).catch(() => undefined);
    if (fresh) confirmed.push(fresh);
  }
  return confirmed;
}

async function confirm(store: Store, source: RuleSource): Promise<RuleSource | undefined> {
  if (source.settings.some(({ path, signature }) => fileSignature(path) !== signature)) {
    return undefined;
  }
  const checkout = new Checkout(store, source.top);
  const index = watch(source.index.path);
  const isSameIndex = index.signature === source.index.signature;
  if (!isSameIndex && hash("sha1", await checkout.listTracked()) !== source.tracked) {
    return undefined;
  }
  return { ...source, index, head: source.head && (await refreshHead(checkout, source.head)) };
}

function userSettings(): string[] {
  // Git prefers HOME on Windows too, where Node does not.
  const home = process.env.HOME || homedir();
  const folder = join(process.env.XDG_CONFIG_HOME || join(home, ".config"), "git");
  const config = process.env.GIT_CONFIG_GLOBAL || join(home, ".gitconfig");
  return [config, join(folder, "config"), join(folder, "ignore")];
}

function watch(path: string): Watched {
  return { path, signature: fileSignature(path) };
}
