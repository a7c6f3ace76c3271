import { existsSync, mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { planCopies } from "./copies.ts";

export interface SyncOptions {
  /** Report what differs and write nothing. */
  check: boolean;
  /** Folder names. Empty means every plugin. */
  plugins: string[];
}

/** Brings the helper copies up to date, and returns the faults that remain. */
export function sync(packages: string, { check, plugins }: SyncOptions): string[] {
  const names = plugins.length > 0 ? plugins : listPlugins(packages);
  return names.flatMap((name) => {
    const { copies, orphans, faults } = planCopies(
      join(packages, name),
      join(packages, "helpers", "src"),
    );
    const outdated = [...copies].filter(([path, content]) => {
      return !existsSync(path) || readFileSync(path, "utf8") !== content;
    });
    if (check) {
      return [
        ...faults,
        ...outdated.map(
          ([path]) => `${path} is missing or differs from its original; run pnpm sync`,
        ),
        ...orphans.map((path) => `${path} is not imported; run pnpm sync`),
      ];
    }
    for (const [path, content] of outdated) {
      mkdirSync(dirname(path), { recursive: true });
      writeFileSync(path, content);
    }
    for (const path of orphans) rmSync(path);
    return faults;
  });
}

function listPlugins(packages: string): string[] {
  return readdirSync(packages).filter((name) =>
    existsSync(join(packages, name, "src", "plugin.ts")),
  );
}
