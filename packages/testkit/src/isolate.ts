// A vitest setup file: each test file runs in a clean environment, and leaves no folder behind.

import { afterAll } from "vitest";
import { cleanEnvironment } from "./environment.ts";
import { REGISTRY_ACCESS } from "./registry.ts";
import { removeScratchFolders } from "./scratch.ts";

const KEPT = /^(VITEST|PUGI_TEST_|NODE_ENV$|TMPDIR$)/;

const clean = cleanEnvironment();
process.env.PUGI_TEST_REGISTRY_ACCESS = JSON.stringify(REGISTRY_ACCESS);
for (const name of Object.keys(process.env)) {
  if (!KEPT.test(name)) delete process.env[name];
}
Object.assign(process.env, clean);
afterAll(removeScratchFolders);
