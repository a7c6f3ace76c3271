import type { FileDiff } from "./file.ts";

/** A scope, pinned down to two states of the files. Each is read once. */
export interface Source {
  /** Completes "Changes …", as in "since your last review". */
  title: string;
  read(request: ReadRequest): Promise<FileDiff[]>;
  /** Copies the files that `read` gave, where nothing else holds them, before they change again. */
  keep?(files: FileDiff[]): Promise<void>;
  /** Records these files as reviewed, in the state that `read` gave. Absent in some scopes. */
  markReviewed?(files: FileDiff[]): Promise<void>;
}

export interface ReadRequest {
  /** Leaves crowds of new files unread, apart from these folders. Without it, all are read. */
  opened?: ReadonlySet<string>;
  /** Gets the first files while git is still working on the rest. */
  onFirst?: (files: FileDiff[]) => void;
}
