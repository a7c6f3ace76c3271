import type { Format } from "@pugi/toolkit/storage/records";
import * as z from "zod";

/** The code that a thread is about, as it stood when the thread began. It never changes. */
const anchor = z.object({
  /** Empty for a comment on the whole review. */
  path: z.string(),
  side: z.enum(["old", "new"]),
  /** The number of the first quoted line. */
  start: z.int().positive(),
  /** Empty for a comment on the whole file. */
  quote: z.array(z.string()),
  /** The name under which that side of the file is kept. */
  original: z.string().regex(/^[0-9a-f]+$/),
});

const content = z.object({
  mode: z.string().regex(/^\d{6}$/),
  permissions: z.int().optional(),
  /** The name under which its bytes are kept. */
  copy: z.string().regex(/^[0-9a-f]+$/),
});

/** What a rejection did to one file. A side is absent where there was no file. */
const edit = z.object({ path: z.string(), from: content.optional(), to: content.optional() });

const note = z.object({
  id: z.string().regex(/^[0-9a-f]+$/),
  /** The short id that the user and the agent see. */
  thread: z.string().regex(/^c[0-9a-f]+$/),
  /** Each note of a thread carries it, so that any one of them can be lost or deleted. */
  anchor,
  time: z.number(),
  /**
   * The text of a `suggestion` is the code that should replace the quoted lines, that of a
   * `rejection` the lines that were rejected, and that of a `resolution` the reason for a dismissal.
   * An `undo` takes back a rejection that the agent was told of.
   */
  kind: z.enum(["comment", "suggestion", "reply", "resolution", "finding", "rejection", "undo"]),
  text: z.string(),
  /** For a finding, who reported it and how severe it is. For a rejection, what it covers. */
  title: z.string().optional(),
  edits: z.array(edit).optional(),
  /** `queued` is in the host's queue of messages; `waiting` is left for the session's hooks. */
  state: z.enum(["draft", "queued", "waiting", "sent"]),
  /** The session that it was last sent to. */
  session: z.string().optional(),
});

export type Anchor = z.infer<typeof anchor>;
export type StoredEdit = z.infer<typeof edit>;
export type Note = z.infer<typeof note>;

export const NOTE_FORMAT: Format<Note> = { version: 2, schema: note };
