interface Facts {
  binary?: boolean;
  oldMode?: string;
  newMode?: string;
}

const ABSENT = "000000";
const SPECIAL_MODES: Record<string, string> = { "120000": "Symbolic link", "160000": "Submodule" };

/** What a reader should know about a file that its lines do not tell. */
export function remarkOn({
  binary,
  oldMode = ABSENT,
  newMode = ABSENT,
}: Facts): string | undefined {
  const modeChanged = oldMode !== newMode && oldMode !== ABSENT && newMode !== ABSENT;
  const remarks = [
    binary && "Binary file",
    SPECIAL_MODES[newMode === ABSENT ? oldMode : newMode],
    modeChanged && `Mode changed from ${oldMode} to ${newMode}`,
  ];
  return remarks.filter(Boolean).join(". ") || undefined;
}
