import type { Flags } from "@pugi/host/contract/flags";

export const FLAGS = {
  "no-open": { description: "Print the URL without opening a browser" },
  detach: { description: "Return at once and leave the server in the background" },
  choose: { description: "With no source, let the page choose one" },
  home: { description: "Keep answers, notes and results in this folder", value: "DIR" },
} as const satisfies Flags;
