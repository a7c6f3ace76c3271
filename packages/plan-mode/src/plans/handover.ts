import { mkdir, open, rm } from "node:fs/promises";
import { dirname, join, resolve } from "node:path";
import { hasCode, messageOf, UserError } from "@pugi/host/errors";
import { writePrivate } from "@pugi/host/storage/files";
import { escapeMarkdown } from "@pugi/host/text/markdown";
import { printable } from "@pugi/host/text/printable";
import type { Project } from "../project.ts";
import { runsFolder } from "../runs/places.ts";
import type { Draft, Run } from "../runs/run.ts";
import { answerReport, answersOf, planBody, taskLine } from "./report.ts";

const HOOK_TIMEOUT_MS = 60_000;
const MAX_HOOK_OUTPUT = 500;

/** The plan with all that someone needs who never saw the conversation. */
export function planDocument(run: Run, draft: Draft): string {
  const title = `# Plan: ${escapeMarkdown(taskLine(run))}`;
  const task = taskLine(run) === run.task ? [] : [`## Task\n\n${printable(run.task)}`];
  const answers = answersOf(run, draft.author).map(answerReport);
  return `${[title, ...task, planBody(draft), ...answers].join("\n\n")}\n`;
}

/** A private copy, for the hooks of a plan that is implemented without being exported. */
export async function keepPlan({ root }: Project, run: Run, draft: Draft): Promise<string> {
  const path = join(runsFolder(root), `${run.id}-${draft.author}${draft.version}.md`);
  await writePrivate(path, planDocument(run, draft));
  return path;
}

/** Writes to `path`, or to the first free name in the export folder. It never replaces a file. */
export async function exportPlan(
  { root, options }: Project,
  run: Run,
  draft: Draft,
  path?: string,
): Promise<string> {
  const text = planDocument(run, draft);
  if (path !== undefined) {
    if (await createFile(path, text)) return path;
    throw new UserError(`${path} already exists.`, "Choose another name.");
  }
  const words =
    taskLine(run, 60)
      .toLowerCase()
      .match(/[\p{L}\p{N}]+/gu) ?? [];
  const stem = resolve(root, options.exportFolder, ["plan", ...words.slice(0, 6)].join("-"));
  for (let number = 1; ; number++) {
    const candidate = number === 1 ? `${stem}.md` : `${stem}-${number}.md`;
    if (await createFile(candidate, text)) return candidate;
  }
}

async function createFile(path: string, text: string): Promise<boolean> {
  let isOurs = false;
  try {
    await mkdir(dirname(path), { recursive: true });
    const file = await open(path, "wx");
    isOurs = true;
    await file.writeFile(text).finally(() => file.close());
    return true;
  } catch (cause) {
    if (isOurs) await rm(path, { force: true });
    if (hasCode(cause, "EEXIST") && (cause as NodeJS.ErrnoException).syscall === "open") {
      return false;
    }
    const next = "Check the folder and the free space. The plan is still in its run.";
    throw new UserError(`Could not write ${path} (${messageOf(cause)}).`, next, { cause });
  }
}

/** Runs each of the user's hooks with the plan's path, and returns a sentence for each that failed. */
export async function runCompletionHooks(
  { root, completionHooks }: Project,
  event: "implement" | "export",
  path: string,
  signal: AbortSignal,
): Promise<string[]> {
  const failures: string[] = [];
  for (const [program = "", ...args] of completionHooks) {
    const { execa } = await import("execa");
    const result = await execa(program, [...args, path], {
      cwd: root,
      env: { PLAN_PATH: path, PLAN_EVENT: event },
      stdin: "ignore",
      stdout: "ignore",
      timeout: HOOK_TIMEOUT_MS,
      cancelSignal: signal,
      reject: false,
    });
    if (!result.failed) continue;
    const detail = result.stderr?.trim().slice(-MAX_HOOK_OUTPUT) || result.shortMessage;
    failures.push(printable(`The completion hook ${program} failed: ${detail}`));
  }
  return failures;
}
