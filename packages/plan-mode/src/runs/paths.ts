import { hash } from "node:crypto";
import { pugiHome } from "@pugi/toolkit/storage/home";

const digest = (text: string) => hash("sha256", text).slice(0, 16);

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
