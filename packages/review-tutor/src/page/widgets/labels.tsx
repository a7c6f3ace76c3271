import { withCommas } from "@pugi/toolkit/text/format";
import { printableLine, revealInvisible } from "@pugi/toolkit/text/printable";
import { SquareArrowRight, SquareCode, SquareDot, SquareMinus, SquarePlus } from "lucide-preact";
import type { JSX } from "preact";
import type { ChangedFile } from "../../change/input.ts";
import { baseName } from "../../change/location.ts";
import type { Size } from "../../helpers/diff/size.ts";

const STATUS_ICONS = {
  added: SquarePlus,
  deleted: SquareMinus,
  modified: SquareDot,
  renamed: SquareArrowRight,
  code: SquareCode,
};

export function StatusIcon({ status }: Pick<ChangedFile, "status">): JSX.Element {
  const Icon = STATUS_ICONS[status];
  return <Icon class={`status-${status}`} role="img" aria-label={status} />;
}

export function FileName({ file: { path, oldPath } }: { file: ChangedFile }): JSX.Element {
  const shown = (name: string): string => printableLine(revealInvisible(name));
  const whole = shown(oldPath === undefined ? path : `${oldPath} → ${path}`);
  const name = shown(baseName(path));
  return (
    <h2 class="file-name" title={whole}>
      <span class="muted">{whole.slice(0, -name.length)}</span>
      <span>{name}</span>
    </h2>
  );
}

export function Counts({ added, removed }: Pick<Size, "added" | "removed">): JSX.Element {
  return (
    <span class="counts">
      {added > 0 && <span class="status-added">+{withCommas(added)}</span>}
      {removed > 0 && <span class="status-deleted">−{withCommas(removed)}</span>}
    </span>
  );
}

export function remarkOf({ remark, size, status }: ChangedFile): string | undefined {
  if (remark !== undefined || size.hunks > 0) return remark;
  return status === "renamed" ? "Renamed without changes" : "Empty file";
}

export function dateOf(time: number): string {
  const isThisYear = new Date(time).getFullYear() === new Date().getFullYear();
  return new Date(time).toLocaleString([], {
    year: isThisYear ? undefined : "numeric",
    month: "short",
    day: "numeric",
    hour: "numeric",
    minute: "2-digit",
  });
}
