// A run is stored as a log of these events, one JSON line each, and is only ever appended to.
import type { Format } from "@pugi/host/storage/records";
import * as z from "zod";

export const SLOTS = ["A", "B"] as const;
export const AUTHORS = [...SLOTS, "M"] as const;

const Slot = z.enum(SLOTS);

export const PlannerChoice = z.object({
  runner: z.string(),
  model: z.string(),
  effort: z.string().optional(),
});

const Usage = z.object({
  inputTokens: z.number(),
  outputTokens: z.number(),
  costUsd: z.number().optional(),
});

/** What was true of a plan's paths when it was written. */
const PlanCheck = z.object({
  files: z.array(z.object({ path: z.string(), change: z.enum(["edit", "new", "delete"]) })),
  warnings: z.array(z.string()),
});

const Started = z.object({
  type: z.literal("started"),
  time: z.number(),
  task: z.string(),
  tools: z.array(z.enum(["read", "shell"])),
  planners: z.array(PlannerChoice.extend({ slot: Slot, extraTools: z.array(z.string()) })).min(1),
});

const Plan = z.object({
  type: z.literal("plan"),
  time: z.number(),
  author: z.enum(AUTHORS),
  markdown: z.string(),
  check: PlanCheck,
  /** Absent for M, whose work the host accounts for. */
  work: z
    .object({ model: z.string(), usage: Usage, seconds: z.number(), steps: z.array(z.string()) })
    .optional(),
});

const Answer = z.object({
  type: z.literal("answer"),
  time: z.number(),
  slot: Slot,
  question: z.string(),
  answer: z.string(),
  usage: Usage,
});

const Ending = z.enum(["implemented", "exported", "stopped"]);

const RunEvent = z.discriminatedUnion("type", [
  Started,
  Plan,
  Answer,
  z.object({ type: z.literal("failed"), time: z.number(), slot: Slot, reason: z.string() }),
  z.object({ type: z.literal("ended"), time: z.number(), how: Ending }),
  z.object({ type: z.literal("resumed"), time: z.number() }),
]);

export type Slot = z.output<typeof Slot>;
export type Author = (typeof AUTHORS)[number];
export type PlannerChoice = z.output<typeof PlannerChoice>;
export type PlanCheck = z.output<typeof PlanCheck>;
export type Started = z.output<typeof Started>;
export type Seat = Started["planners"][number];
export type Plan = z.output<typeof Plan>;
export type Answer = z.output<typeof Answer>;
export type Ending = z.output<typeof Ending>;
export type RunEvent = z.output<typeof RunEvent>;

export const EVENT_FORMAT: Format<RunEvent> = { version: 1, schema: RunEvent };
