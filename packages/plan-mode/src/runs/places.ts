import { createHash } from "node:crypto";
import { pugiHome } from "@pugi/host/storage/home";

const digest = (text: string) => createHash("sha256").update(text).digest("hex").slice(0, 16);

export function runsFolder(root: string): string {
  return pugiHome("plan-mode", "runs", digest(root));
}

export function sessionFile(sessionId: string): string {
  return pugiHome("plan-mode", "sessions", `${digest(sessionId)}.json`);
}

/** Each host has its own models, so each remembers its own planners. */
export function choicesFile(hostName: string): string {
  return pugiHome("plan-mode", "choices", `${hostName}.json`);
}
