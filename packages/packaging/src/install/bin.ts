import { runCli } from "@pugi/host/cli/run";
import { installer } from "./installer.ts";

await runCli(installer);
