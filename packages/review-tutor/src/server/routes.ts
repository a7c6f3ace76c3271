import { basename } from "node:path";
import { UserError } from "@pugi/toolkit/errors";
import { count } from "@pugi/toolkit/text/format";
import * as z from "zod";
import type { Change, ChangedFile } from "../change/input.ts";
import { previewOf } from "../change/preview.ts";
import { splitLines } from "../helpers/diff/lines.ts";
import { git } from "../helpers/git/run.ts";
import { LIMITS } from "../limits.ts";
import { recentCommits } from "../source/git.ts";
import { readSource } from "../source/read.ts";
import type { Workspace } from "../source/workspace.ts";
import { digestOf } from "../store/digest.ts";
import type { Ledger } from "../store/ledger.ts";
import type { Log } from "../store/log.ts";
import { languageSchema, levelSchema, preferencesSchema } from "../store/preferences.ts";
import type { Project } from "../store/project.ts";
import { idSchema, noteSchema, placeSchema, textSchema } from "../store/records.ts";
import { historyOf, studyOf } from "../store/study.ts";
import type { Harnesses } from "../teach/harnesses.ts";
import type { Tutor } from "../teach/tutor.ts";
import { route } from "./route.ts";

interface Parts {
  workspace: Workspace;
  project: Project;
  harnesses: Harnesses;
  tutor: Tutor;
}

/** The page takes the types of its requests and replies from here. */
export type Api = ReturnType<typeof apiRoutes>;

const nothing = z.object({});
const onInput = z.object({ inputId: idSchema });
const onFile = onInput.extend({ path: z.string() });
const said = textSchema.trim().min(1);
const teacher = {
  choice: z.object({ harness: z.string(), model: z.string(), effort: z.string().optional() }),
  reader: z.object({ level: levelSchema, language: languageSchema }),
};
const lesson = onInput.extend({ ...teacher, place: placeSchema.optional() });
const attempt = onInput.extend({ questionId: idSchema, answer: said });
const paste = z.object({
  as: z.enum(["patch", "code"]),
  text: z.string(),
  name: z.string().max(500).optional(),
});

export function apiRoutes({ workspace, project, harnesses, tutor }: Parts) {
  const { repository } = workspace;

  async function add(change: Change): Promise<string> {
    return (await project.add(change)).id;
  }

  async function fileAt({ inputId, path }: z.output<typeof onFile>): Promise<ChangedFile> {
    const file = (await project.input(inputId)).files.find((candidate) => candidate.path === path);
    if (!file) throw new UserError(`${path} is not in this change.`, "Reload the page.");
    return file;
  }

  return {
    project: route(nothing, async () => ({
      name: basename(workspace.root),
      hasRepository: repository !== undefined,
      preferences: await project.preferences.read(),
    })),
    prefer: route(preferencesSchema, (changes) => project.preferences.update(changes)),
    harnesses: route(nothing, () => harnesses.offers()),
    commits: route(nothing, () => (repository ? recentCommits(repository) : [])),
    history: route(nothing, async () => historyOf(await project.log.read())),
    forget: route(onInput, ({ inputId }) => tutor.forget(inputId)),

    open: route(z.object({ source: said }), async ({ source }) =>
      add(await readSource(workspace, source)),
    ),
    paste: route(
      paste,
      async (pasted) => add((await import("../source/paste.ts")).readPaste(pasted)),
      LIMITS.pasteBytes,
    ),
    preview: route(onInput, async ({ inputId }) => previewOf(await project.input(inputId))),
    input: route(onInput, ({ inputId }) => project.input(inputId)),
    oldLines: route(onFile, async (body) => {
      const { oldBlob } = await fileAt(body);
      if (!repository || !oldBlob) throw new UserError("The rest of this file is not here.", "");
      return splitLines(await git(repository, ["cat-file", "blob", oldBlob]));
    }),

    study: route(onInput, async ({ inputId }) => {
      const ledger = await project.log.read();
      const warning = damageOf(project.log, ledger);
      return { ...studyOf(ledger, await project.input(inputId)), warning };
    }),
    note: route(onInput.extend(noteSchema.shape), (note) =>
      tutor.record({ type: "note", ...note }),
    ),
    view: route(onFile.extend({ viewed: z.boolean() }), async ({ viewed, ...mark }) => {
      const digest = viewed ? digestOf(await fileAt(mark)) : undefined;
      await tutor.record({ type: "viewed", ...mark, digest });
    }),

    ask: route(lesson.extend({ question: said, threadId: idSchema.optional() }), (body) =>
      tutor.ask(body),
    ),
    tour: route(lesson, (body) => tutor.tour(body)),
    quiz: route(lesson, (body) => tutor.quiz(body)),
    choose: route(attempt, (body) => tutor.choose(body)),
    grade: route(attempt.extend(teacher), (body) => tutor.grade(body)),
    stop: route(z.object({ id: idSchema }), ({ id }) => tutor.jobs.stop(id)),
  };
}

function damageOf({ path }: Log, { damagedLines }: Ledger): string | undefined {
  if (damagedLines.length === 0) return undefined;
  const lines = count(damagedLines.length, "damaged line");
  return `Skipped ${lines} of ${path}, starting at line ${damagedLines[0]}. Mend or remove such lines to clear this.`;
}
