import type { FileDiff, ViewedChange } from "../changes/file.ts";
import type { ReadOptions } from "../changes/read.ts";

/** A scope, pinned down to two states of the files. Each is read once. */
export interface Source {
  /** Completes "Changes …", as in "since your last review". */
  title: string;
  /** Its new side is the working files, so an edit changes it, and a change can be rejected. */
  isLive: boolean;
  /** The commits that it starts and ends at, where it does. */
  commits?: { base?: string; tip?: string };
  /** Without `options` every file is read, however many or large. */
  read(options?: ReadOptions): Promise<FileDiff[]>;
  /** Whether the files may have changed since `read`, or since this was last asked. */
  hasChanged?(): Promise<boolean>;
  /** Copies the files that `read` gave, where nothing else holds them, before they change again. */
  keep?(files: FileDiff[]): Promise<void>;
  /** Records these as reviewed, in the state that `read` gave. Absent in some scopes. */
  markReviewed?(viewed: ViewedChange[]): Promise<void>;
}
