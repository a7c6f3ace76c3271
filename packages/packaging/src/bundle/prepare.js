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
  if (linksTemporaryClone(process.env)) {
    process.stderr.write(
      "npm would link to a clone that it then deletes. Run the command again with --install-links.\n",
    );
    process.exit(1);
  }
  const env = {
    ...process.env,
    PUGI_PREPARING: "1",
    // This lets pnpm replace npm's node_modules without asking.
    CI: "true",
    // With the caller's `--global`, npx fails to install pnpm, and leaves its cache broken.
    npm_config_global: "false",
    npm_config_location: "user",
  };
  for (const command of ["install --frozen-lockfile", "build"]) {
    execSync(`npx --yes ${manifest.packageManager} ${command}`, { env, stdio: "inherit" });
  }
}

/**
 * npm prepares a git URL with a second install, inside its clone. That one inherits `--global`, and
 * leaves a link where the package should go. npm then reports success, and no command works.
 * @param {NodeJS.ProcessEnv} env
 */
function linksTemporaryClone(env) {
  const isInnerInstall = "_PACOTE_NO_PREPARE_" in env;
  const isGlobal = env.npm_config_global === "true" || env.npm_config_location === "global";
  return isInnerInstall && isGlobal && env.npm_config_install_links !== "true";
}
