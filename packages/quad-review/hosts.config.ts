import type { HostsConfig } from "@pugi/packaging/manifests/config";

export default {
  skill: `"Triple review" means \`--triple\`. Report the verdict as it was printed: INCOMPLETE is not a pass. If there are findings, offer to fix them, and run the gate again afterwards. Never create the override file yourself.`,
} satisfies HostsConfig;
