import { homedir } from "node:os";
import { join, resolve } from "node:path";

/** A path in the folder that holds the user's options and every plugin's private state. */
export function pugiHome(...segments: string[]): string {
  return resolve(process.env.PUGI_HOME || join(homedir(), ".pugi"), ...segments);
}
