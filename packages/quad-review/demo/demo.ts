// Runs the real gate, offline, on a change that undoes a fix.

import { runCli } from "@pugi/host/cli/run";
import { plugin } from "../src/plugin.ts";
import { createShop } from "./shop.ts";

await runCli(plugin, ["--offline", "--commit", "HEAD", "--cwd", createShop().root]);
