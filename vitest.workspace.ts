import { readdirSync } from "node:fs";
import { join } from "node:path";

const packages = join(import.meta.dirname, "packages");

/** One vitest project for each package. */
export default readdirSync(packages).map((name) => ({
  test: {
    name,
    root: join(packages, name),
    include: ["test/**/*.test.ts"],
    setupFiles: [join(packages, "testkit/src/isolate.ts")],
    testTimeout: 60_000,
    hookTimeout: 60_000,
  },
}));
