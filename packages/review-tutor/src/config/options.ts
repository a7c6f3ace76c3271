import { isAbsolute, resolve } from "node:path";
import type { Host } from "@pugi/host/contract/host";
import { UsageError } from "@pugi/toolkit/errors";
import { loadOptions } from "@pugi/toolkit/options/load";
import { pugiHome } from "@pugi/toolkit/storage/home";
import * as z from "zod";

const WEEK_IN_MINUTES = 7 * 24 * 60;
const minutes = z.number().positive().max(WEEK_IN_MINUTES);

export const optionsSchema = z.strictObject({
  answerMinutes: minutes.default(10),
  idleMinutes: minutes.default(30),
});

export type Options = z.output<typeof optionsSchema>;

/** Both options are the reader's own business, so a repository's file is not read. */
export function readOptions(host: Host): Promise<Options> {
  return loadOptions({ plugin: "review-tutor", schema: optionsSchema, repositoryKeys: [] }, host);
}

export function tutorHome(flag: string | undefined, cwd: string): string {
  if (flag !== undefined) return resolve(cwd, flag);
  const variable = process.env.REVIEW_TUTOR_HOME;
  if (!variable) return pugiHome("review-tutor");
  if (isAbsolute(variable)) return variable;
  throw new UsageError(`REVIEW_TUTOR_HOME is ${variable}.`, "Set it to an absolute path.");
}
