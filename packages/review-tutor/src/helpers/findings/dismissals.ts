// Generated copy of packages/helpers/src/findings/dismissals.ts. Edit that file and run `pnpm sync`.
import { join } from "node:path";
import { UserError } from "@pugi/toolkit/errors";
import { appendRecord, readRecords } from "@pugi/toolkit/storage/records";
import * as z from "zod";
import { gitUser } from "../git/identity.ts";
import type { Branch } from "./branch.ts";
import { type Dismissal, dismissalSchema, type SharedFinding } from "./format.ts";

export const dismissalEventSchema = dismissalSchema.extend({
  action: z.enum(["dismiss", "undo"]),
  time: z.string(),
  title: z.string(),
  file: z.string().optional(),
});

export type DismissalEvent = z.output<typeof dismissalEventSchema>;

export interface DismissalRequest {
  action: DismissalEvent["action"];
  reason: string;
  /** The user confirmed that an old bug may come back. A REGRESSED needs that. */
  confirmed?: boolean;
}

export type Dismissible = Pick<SharedFinding, "id" | "severity" | "codeDigest" | "title" | "file">;

const FORMAT = { version: 1, schema: dismissalEventSchema };
export const MAX_REASON_LENGTH = 2000;

export function dismissalsPath({ folder }: Branch): string {
  return join(folder, "dismissals.jsonl");
}

/** Oldest first. */
export function readDismissalEvents(branch: Branch): Promise<DismissalEvent[]> {
  return readRecords(dismissalsPath(branch), FORMAT);
}

/** The gate journals the event before it honours it. Throws a `UserError` for a refused request. */
export async function recordDismissal(
  branch: Branch,
  finding: Dismissible,
  request: DismissalRequest,
): Promise<DismissalEvent> {
  const event = toDismissalEvent(finding, request, await gitUser(branch.repository));
  await appendDismissal(branch, event);
  return event;
}

export function appendDismissal(branch: Branch, event: DismissalEvent): Promise<void> {
  return appendRecord(dismissalsPath(branch), FORMAT, event);
}

export function toDismissalEvent(
  { id, severity, codeDigest, title, file }: Dismissible,
  { action, reason, confirmed }: DismissalRequest,
  who: string,
): DismissalEvent {
  if (action === "dismiss" && reason.trim() === "") {
    throw new UserError("A dismissal needs a reason.", "Say why the finding does not apply.");
  }
  if (reason.length > MAX_REASON_LENGTH) {
    throw new UserError(`The reason is over ${MAX_REASON_LENGTH} characters.`, "Shorten it.");
  }
  if (action === "dismiss" && severity === "REGRESSED" && !confirmed) {
    throw new UserError(
      `Finding ${id} says that the change brings back a bug that was fixed.`,
      "To dismiss it all the same, add --confirm-regressed-override.",
    );
  }
  const time = new Date().toISOString();
  return {
    action,
    time,
    finding: id,
    severity,
    codeDigest,
    title,
    file,
    who,
    reason: reason.trim(),
  };
}

/** What stands after these events, starting from `earlier`. */
export function dismissalsAfter(events: DismissalEvent[], earlier: Dismissal[] = []): Dismissal[] {
  const standing = new Map(earlier.map((dismissal) => [dismissal.finding, dismissal]));
  for (const event of events) {
    if (event.action === "undo") standing.delete(event.finding);
    else standing.set(event.finding, dismissalSchema.parse(event));
  }
  return [...standing.values()];
}
