// The parts of SARIF 2.1.0 that say what was found and where. Tools write null for what they lack.

import * as z from "zod";

const text = z.string().nullish();
const index = z.int().nullish();

const message = z.object({
  text,
  markdown: text,
  id: text,
  arguments: z.array(z.string()).nullish(),
});
const messages = z.record(z.string(), message).nullish();
const artifactLocation = z.object({ uri: text, uriBaseId: text, index });
const region = z.object({
  startLine: index,
  endLine: index,
  snippet: z.object({ text }).nullish(),
});

const rule = z.object({
  id: text,
  shortDescription: message.nullish(),
  messageStrings: messages,
  defaultConfiguration: z.object({ level: text }).nullish(),
});
const component = z.object({
  name: text,
  rules: z.array(rule).nullish(),
  globalMessageStrings: messages,
});

const result = z.object({
  ruleId: text,
  ruleIndex: index,
  rule: z.object({ id: text }).nullish(),
  kind: text,
  level: text,
  message: message.nullish(),
  baselineState: text,
  suppressions: z.array(z.object({ status: text, justification: text })).nullish(),
  locations: z
    .array(
      z.object({
        physicalLocation: z
          .object({ artifactLocation: artifactLocation.nullish(), region: region.nullish() })
          .nullish(),
      }),
    )
    .nullish(),
});

/** Checks a result and keeps it as it is, since copies of thousands would double the memory. */
const checkedResult = z.custom<Result>().superRefine((value, context) => {
  for (const issue of result.safeParse(value).error?.issues ?? []) context.addIssue({ ...issue });
});

const run = z.object({
  tool: z.object({ driver: component, extensions: z.array(component).nullish() }),
  originalUriBaseIds: z.record(z.string(), artifactLocation).nullish(),
  artifacts: z.array(z.object({ location: artifactLocation.nullish() })).nullish(),
  results: z.array(checkedResult).nullish(),
});

export const sarifSchema = z.object({ runs: z.array(run) });

export type Run = z.infer<typeof run>;
export type Result = z.infer<typeof result>;
export type Region = z.infer<typeof region>;
