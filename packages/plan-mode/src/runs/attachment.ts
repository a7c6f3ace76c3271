// Which run a conversation is about. Hooks read this on every prompt and edit, in some hosts from
// a new process each time, so it loads no schema library.

import { rm } from "node:fs/promises";
import type { Host } from "@pugi/host/contract/host";
import { wakeHooks } from "@pugi/toolkit/storage/idle-hooks";
import { type Format, readRecord, writeRecord } from "@pugi/toolkit/storage/records";
import { sessionFile } from "./paths.ts";

export interface Attachment {
  root: string;
  runId: string;
}

const FORMAT: Format<Attachment> = {
  version: 1,
  schema: {
    parse(value) {
      const { root, runId } = value as Partial<Record<keyof Attachment, unknown>>;
      if (typeof root === "string" && typeof runId === "string") return { root, runId };
      throw new Error("it names no run");
    },
  },
};

export async function attach({ session }: Host, attachment: Attachment): Promise<void> {
  if (!session) return;
  await writeRecord(sessionFile(session.id), FORMAT, attachment);
  await wakeHooks("plan-mode");
}

export async function detach({ session }: Host): Promise<void> {
  if (session) await rm(sessionFile(session.id), { force: true });
}

export async function attachmentOf({ session }: Host): Promise<Attachment | undefined> {
  return session && readRecord(sessionFile(session.id), FORMAT);
}
