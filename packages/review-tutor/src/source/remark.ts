import { isModeChange, MODES, SPECIAL_KINDS } from "../helpers/git/modes.ts";

interface Facts {
  binary?: boolean;
  oldMode?: string;
  newMode?: string;
}

/** What a reader should know about a file that its lines do not tell. */
export function remarkOn({
  binary,
  oldMode = MODES.absent,
  newMode = MODES.absent,
}: Facts): string | undefined {
  const kind = SPECIAL_KINDS[newMode === MODES.absent ? oldMode : newMode];
  const remarks = [
    binary && "Binary file",
    kind?.replace(/^./, (first) => first.toUpperCase()),
    isModeChange(oldMode, newMode) && `Mode changed from ${oldMode} to ${newMode}`,
  ];
  return remarks.filter(Boolean).join(". ") || undefined;
}
