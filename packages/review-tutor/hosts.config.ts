import type { HostsConfig } from "@pugi/packaging/manifests/config";

export default {
  skill: `Always pass \`--detach\`, and \`--choose\` if the user named no source. The tutor listens on loopback and stays behind, which the sandbox forbids, so ask at once for approval to run it outside the sandbox.
It prints one URL. Give that to the user whole and do not fetch it: they ask their questions in the page, not here.`,
  skipHooks: ["shutdown"],
} satisfies HostsConfig;
