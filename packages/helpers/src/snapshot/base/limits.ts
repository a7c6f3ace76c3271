export const MEBIBYTE = 1024 * 1024;

export interface Limits {
  /** An untracked file over this size is left out. Tracked files have no cap. */
  untrackedFileBytes: number;
  /** The same for all the untracked files of one checkpoint together. */
  untrackedTotalBytes: number;
  /** An ignored file is saved up to this size. */
  ignoredFileBytes: number;
  /** The same for the ignored files of one folder together, so that build output crowds out no other's. */
  ignoredFolderBytes: number;
  /** The tracked files of all nested repositories together. Submodules have no cap. */
  nestedFiles: number;
  /** How many paths inside left-out folders one comparison examines. */
  searchedPaths: number;
  gitDeadlineMs: number;
  lockDeadlineMs: number;
}

/** Every plugin that shares a store shares its stat cache too, so these are not options. */
export const LIMITS: Limits = {
  untrackedFileBytes: 10 * MEBIBYTE,
  untrackedTotalBytes: 512 * MEBIBYTE,
  ignoredFileBytes: MEBIBYTE,
  ignoredFolderBytes: 4 * MEBIBYTE,
  nestedFiles: 200_000,
  searchedPaths: 20_000,
  gitDeadlineMs: 60_000,
  lockDeadlineMs: 120_000,
};

export interface Retention {
  keepDays: number;
  maxStoreMegabytes: number;
}

export const DEFAULT_RETENTION: Retention = { keepDays: 30, maxStoreMegabytes: 2048 };
