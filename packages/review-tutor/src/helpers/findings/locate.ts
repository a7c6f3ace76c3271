// Generated copy of packages/helpers/src/findings/locate.ts. Edit that file and run `pnpm sync`.
import { followLines } from "../diff/follow.ts";
import type { Line, Side } from "../diff/lines.ts";
import type { SharedFinding } from "./format.ts";

/**
 * The line of a file's diff that a finding is about, as the file stands now. `undefined` if the
 * finding is on no line, or if its line has been edited or removed since the gate ran.
 */
export function locateFinding(
  { code, row }: Pick<SharedFinding, "code" | "row">,
  lines: Line[],
): { side: Side; line: number } | undefined {
  const own = row === undefined ? undefined : code[row];
  if (!own) return undefined;
  const side = own.sign === "-" ? "old" : "new";
  const then = code.filter(({ sign }) => sign !== (side === "old" ? "+" : "-"));
  const now = lines.filter((line) => line[side] !== undefined);
  const texts = now.map(({ text }) => text);
  const at = then.indexOf(own) + 1;
  const restored = then.map(({ text }) => unredacted(text, texts));
  const found = followLines({ start: at, end: at }, restored, texts);
  const line = found && now[found.start - 1]?.[side];
  return line === undefined ? undefined : { side, line };
}

/** The gate keeps no secret, so such a line is known by what stands around the secret. */
function unredacted(text: string, candidates: string[]): string {
  const parts = text.trim().split("[REDACTED]");
  if (parts.length === 1) return text;
  const [first = "", last = ""] = [parts[0], parts.at(-1)];
  return (
    candidates.find((one) => one.trim().startsWith(first) && one.trim().endsWith(last)) ?? text
  );
}
