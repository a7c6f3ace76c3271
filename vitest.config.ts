import { availableParallelism } from "node:os";
import { defineConfig } from "vitest/config";
import projects from "./vitest.workspace.ts";

// vitest ignores a workspace file unless it is passed in like this.
export default defineConfig({ test: { projects, maxWorkers: availableParallelism() + 1 } });
