import { openCodeServer } from "@pugi/host/opencode/server";
import { plugin } from "./plugin.ts";

export default openCodeServer(plugin);
