// Generated copy of packages/helpers/src/git/modes.ts. Edit that file and run `pnpm sync`.
/** Octal, as git prints them. */
export const MODES = {
  absent: "000000",
  file: "100644",
  executable: "100755",
  link: "120000",
  submodule: "160000",
  tree: "40000",
};

/** What people call an entry that is not an ordinary file. */
export const SPECIAL_KINDS: Record<string, string> = {
  [MODES.link]: "symbolic link",
  [MODES.submodule]: "submodule",
};

export function isFileMode(mode: string): boolean {
  return mode === MODES.file || mode === MODES.executable;
}

/** Whether a file that exists on both sides has another mode on each. */
export function isModeChange(oldMode: string, newMode: string): boolean {
  return oldMode !== newMode && oldMode !== MODES.absent && newMode !== MODES.absent;
}
