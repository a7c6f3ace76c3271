import type { FileDiff } from "./file.ts";

/** A scope, pinned down to two states of the files. Each is read once. */
export interface Source {
  /** Completes "Changes …", as in "since your last review". */
  title: string;
  /** Without `options` every file is read, however many or large. */
  read(options?: ReadOptions): Promise<FileDiff[]>;
  /** Copies the files that `read` gave, where nothing else holds them, before they change again. */
  keep?(files: FileDiff[]): Promise<void>;
  /** Records these files as reviewed, in the state that `read` gave. Absent in some scopes. */
  markReviewed?(files: FileDiff[]): Promise<void>;
}

/** How to read for a screen, which has to come up quickly and stay small. */
export interface ReadOptions {
  /** Large folders of new files are left unread, apart from these. */
  opened: ReadonlySet<string>;
  /** Gets the first files while git is still working on the rest. */
  onFirst?: (files: FileDiff[]) => void;
}
