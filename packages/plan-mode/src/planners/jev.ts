import type { ExtraTool } from "@pugi/host/contract/runner";
import * as z from "zod";
import type { JevService } from "../config/options.ts";

const TIMEOUT_MS = 15_000;
const LIKELY = 0.6;
const MAX_DESCRIPTION = 1000;

const replySchema = z.object({ answers: z.record(z.string(), z.object({ noul: z.number() })) });

/** Asks the Jev classifier, in one request, which of the tools would help to plan this task. */
export async function suggestTools(
  { url, model }: JevService,
  task: string,
  tools: ExtraTool[],
  signal: AbortSignal,
): Promise<string[]> {
  const key = process.env.TYPESAFE_API_KEY;
  if (!key) throw new Error("TYPESAFE_API_KEY is not set");

  const questions = tools.map(({ name, description }, index) => {
    const question = {
      type: "noul",
      instructions: `Would this tool help to plan the task?\n${name}: ${description.slice(0, MAX_DESCRIPTION)}`,
      criteria: {
        true: "It gives information that the plan needs and the repository lacks",
        false: "It is unrelated to the task, or only changes things",
      },
    };
    return [`tool${index}`, question] as const;
  });
  const response = await fetch(url, {
    method: "POST",
    headers: { authorization: `Bearer ${key}`, "content-type": "application/json" },
    body: JSON.stringify({ model, state: { task }, questions: Object.fromEntries(questions) }),
    redirect: "error",
    signal: AbortSignal.any([signal, AbortSignal.timeout(TIMEOUT_MS)]),
  });
  if (!response.ok) throw new Error(`it answered with status ${response.status}`);

  const answers = replySchema.safeParse(await response.json().catch(() => undefined)).data?.answers;
  if (!answers) throw new Error("its answer could not be read");
  const isLikely = (index: number) => (answers[`tool${index}`]?.noul ?? 0) >= LIKELY;
  return tools.filter((_, index) => isLikely(index)).map(({ name }) => name);
}
