import { availableParallelism } from "node:os";
import { defineConfig } from "vitest/config";

export default defineConfig({
  test: {
    include: ["packages/*/e2e/**/*.e2e.ts"],
    setupFiles: ["packages/testkit/src/isolate.ts"],
    maxWorkers: availableParallelism(),
    testTimeout: 180_000,
    hookTimeout: 300_000,
  },
});
