import type { Repository } from "../helpers/git/repository.ts";

/** Where the tutor was started. Pull requests and pastes need no repository. */
export interface Workspace {
  root: string;
  repository?: Repository;
  signal: AbortSignal;
}
