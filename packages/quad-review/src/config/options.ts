import { homedir } from "node:os";
import { join } from "node:path";
import type { Host } from "@pugi/host/contract/host";
import { messageOf } from "@pugi/toolkit/errors";
import { loadOptions, type OptionRules, type RepositoryOptions } from "@pugi/toolkit/options/load";
import * as z from "zod";
import { SEAT_NAMES } from "../record/seats.ts";

export const PLUGIN_NAME = "quad-review";

const SENSITIVE_PATHS = [
  "{migration,migrations,migrate}",
  "*{auth,login,payment,billing,secret,credential,permission,rbac,policy,policies}*",
  "{acl,iam,access}{,.*}",
  "CODEOWNERS",
];

const name = z.string().min(1);
const positive = z.int().positive();
/** No shell reads the options, and a folder named `~` in a checkout invites a fatal `rm -r`. */
const path = name.transform((value) => {
  return /^~(?:\/|$)/.test(value) ? join(homedir(), value.slice(1)) : value;
});

/** A string is matched in any letter case. `g` and `y` would make a RegExp remember its place. */
const pattern = z.union([z.instanceof(RegExp), z.string()]).transform((value, context) => {
  try {
    if (typeof value === "string") return new RegExp(value, "i");
    return new RegExp(value.source, value.flags.replace(/[gy]/g, ""));
  } catch (error) {
    context.addIssue(messageOf(error));
    return z.NEVER;
  }
});

/** Prices are dollars for a million tokens. */
const modelInfo = z
  .strictObject({
    inputPrice: z.number().nonnegative().optional(),
    outputPrice: z.number().nonnegative().optional(),
    contextTokens: positive.optional(),
  })
  .refine(
    ({ inputPrice, outputPrice }) => (inputPrice === undefined) === (outputPrice === undefined),
    "give both inputPrice and outputPrice",
  );

/** Where the gate keeps its records and looks for the sentinel, unless the user moves them. */
export const DEFAULT_PLACES = {
  logDir: ".pugi/quad-review-log",
  overrideSentinel: ".pugi/quad-review-override",
  overrideLogFile: ".pugi/quad-review-overrides.jsonl",
};

export const optionsSchema = z.strictObject({
  command: name.default(PLUGIN_NAME),
  diffBaseRef: name.optional(),
  reviewers: z
    .array(z.enum(SEAT_NAMES))
    .min(1)
    .default([...SEAT_NAMES]),
  models: z.partialRecord(z.enum(SEAT_NAMES), z.union([name, z.array(name).min(1)])).default({}),
  crossCheck: z.boolean().default(true),
  timeoutSeconds: z.number().positive().max(3600).default(300),
  maxLookups: z.int().nonnegative().max(200).default(20),
  maxCostUsd: z.number().nonnegative().default(10),
  modelInfo: z.record(z.string().regex(/^[a-z]+:./, "expected PROVIDER:ID"), modelInfo).default({}),
  maxDiffBytes: positive.default(200_000),
  maxTotalBytes: positive.default(4_000_000),
  ignore: z.array(name).default([]),
  ruleFiles: z.boolean().default(true),
  sensitivePaths: z.array(name).default(SENSITIVE_PATHS),
  historicalPrLimit: positive.max(50).default(5),
  changedFileLimit: z.int().nonnegative().max(100).default(10),
  historicalKeywordRegex: pattern.optional(),
  riskyPatternRegex: pattern.optional(),
  historicalSubagentType: name.default("code-reviewer"),
  historyTimeoutSeconds: z.number().positive().max(3600).default(20),
  logDir: path.default(DEFAULT_PLACES.logDir),
  overrideSentinel: path.default(DEFAULT_PLACES.overrideSentinel),
  overrideLogFile: path.default(DEFAULT_PLACES.overrideLogFile),
});

export type Options = z.output<typeof optionsSchema>;

export const OPTION_RULES: OptionRules<typeof optionsSchema> = {
  plugin: PLUGIN_NAME,
  schema: optionsSchema,
  repositoryKeys: [
    "diffBaseRef",
    "reviewers",
    "timeoutSeconds",
    "maxDiffBytes",
    "maxTotalBytes",
    "ignore",
    "ruleFiles",
    "sensitivePaths",
    "historicalPrLimit",
    "changedFileLimit",
    "historicalKeywordRegex",
    "riskyPatternRegex",
    "historyTimeoutSeconds",
  ],
};

export function readOptions(host: Host, repository?: RepositoryOptions): Promise<Options> {
  return loadOptions(OPTION_RULES, host, repository);
}
