/// <reference types="node" />
// Builds the plugins for `npm install git+…`. npm cannot install this workspace, so pnpm is called
// in. Plain JavaScript, because it runs on whatever Node the user has.
import { execSync } from "node:child_process";
import { existsSync } from "node:fs";
import manifest from "../../../../package.json" with { type: "json" };

const { npm_config_user_agent: caller = "", PUGI_PREPARING } = process.env;
// npm runs this twice in its clone.
const isBuilt = Object.values(manifest.bin).every((path) => existsSync(path));

if (caller.startsWith("npm/") && !PUGI_PREPARING && !isBuilt) {
  // CI lets pnpm replace npm's node_modules without asking.
  const env = { ...process.env, PUGI_PREPARING: "1", CI: "true" };
  for (const command of ["install --frozen-lockfile", "build"]) {
    execSync(`npx --yes ${manifest.packageManager} ${command}`, { env, stdio: "inherit" });
  }
}
