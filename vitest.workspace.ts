import { readdirSync } from "node:fs";
import { join } from "node:path";

const packages = join(import.meta.dirname, "packages");

/** A test that is about some systems only has a tag. Elsewhere the report counts it as skipped. */
const tags = [
  {
    name: "unix",
    description:
      "Needs permission bits, signals, links, a #! script or a name that Windows refuses",
    skip: process.platform === "win32",
  },
  {
    name: "linux",
    description: "Needs /proc, /dev/full, or names that differ only in case or are not UTF-8",
    skip: process.platform !== "linux",
  },
];

/** One vitest project for each package. */
export default readdirSync(packages).map((name) => ({
  test: {
    name,
    root: join(packages, name),
    include: ["test/**/*.test.ts"],
    tags,
    setupFiles: [join(packages, "testkit/src/isolate.ts")],
    testTimeout: 60_000,
    hookTimeout: 60_000,
  },
}));
