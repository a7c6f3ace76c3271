import { isSecretPath } from "@pugi/toolkit/reading/secrets";
import type { ChangedFile } from "./input.ts";

/** Whether a file's lines are kept from models and exports. A rename does not lift that. */
export function holdsSecrets({ path, oldPath }: Pick<ChangedFile, "path" | "oldPath">): boolean {
  return isSecretPath(path) || isSecretPath(oldPath ?? path);
}
