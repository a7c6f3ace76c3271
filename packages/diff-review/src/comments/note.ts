import type { Format } from "@pugi/toolkit/storage/records";
import * as z from "zod";

/** The code that a thread is about, as it stood when the thread began. It never changes. */
const anchor = z.object({
  path: z.string(),
  side: z.enum(["old", "new"]),
  /** The number of the first quoted line. */
  start: z.int().positive(),
  /** Empty for a comment on the whole file. */
  quote: z.array(z.string()),
  /** The name under which that side of the file is kept. */
  original: z.string().regex(/^[0-9a-f]+$/),
});

const note = z.object({
  id: z.string().regex(/^[0-9a-f]+$/),
  /** The short id that the user and the agent see. */
  thread: z.string().regex(/^c[0-9a-f]+$/),
  /** Each note of a thread carries it, so that any one of them can be lost or deleted. */
  anchor,
  time: z.number(),
  /** The text of a `suggestion` is the code that should replace the quoted lines. */
  kind: z.enum(["comment", "suggestion", "reply", "resolution"]),
  text: z.string(),
  /** `queued` is in the host's queue of messages; `waiting` is left for the session's hooks. */
  state: z.enum(["draft", "queued", "waiting", "sent"]),
  /** The session that it was last sent to. */
  session: z.string().optional(),
});

export type Anchor = z.infer<typeof anchor>;
export type Note = z.infer<typeof note>;

export const NOTE_FORMAT: Format<Note> = { version: 1, schema: note };
