import type { Host } from "@pugi/host/contract/host";
import { explain, UsageError } from "@pugi/toolkit/errors";
import { loadOptions } from "@pugi/toolkit/options/load";
import * as z from "zod";

const jevSchema = z.strictObject({
  url: z.url({ protocol: /^https?$/ }).default("https://api.typesafe.ai/v1/systemone"),
  model: z.string().default("jev-latest"),
});

export const optionsSchema = z.strictObject({
  instructions: z.string().max(20_000).default(""),
  alwaysOffer: z.array(z.string().min(1)).default([]),
  grants: z.array(z.string()).default([]),
  sandbox: z.boolean().default(true),
  jev: z.union([z.boolean(), jevSchema]).default(false),
  exportFolder: z.string().default("."),
  completionHooks: z.array(z.string().trim().min(1)).default([]),
  plannerMinutes: z.number().positive().max(1440).default(30),
  commandSeconds: z.number().positive().max(3600).default(60),
});

export type Options = z.output<typeof optionsSchema>;

export type JevService = z.output<typeof jevSchema>;

export const REPOSITORY_KEYS: (keyof Options)[] = ["instructions"];

export function readOptions(host: Host, root: string): Promise<Options> {
  const rules = { plugin: "plan-mode", schema: optionsSchema, repositoryKeys: REPOSITORY_KEYS };
  return loadOptions(rules, host, { root });
}

export function jevService({ jev }: Options): JevService | undefined {
  return jev === false ? undefined : jevSchema.parse(jev === true ? {} : jev);
}

/** Parses each entry of a list option, and blames the option for one that does not parse. */
export function parseEach<Parsed>(
  options: Options,
  key: "grants" | "completionHooks",
  parse: (text: string) => Parsed,
): Parsed[] {
  try {
    return options[key].map((text) => parse(text));
  } catch (cause) {
    throw new UsageError(`The option "${key}" has a bad entry.`, explain(cause), { cause });
  }
}
