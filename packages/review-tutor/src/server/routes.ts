import { basename } from "node:path";
import { UserError } from "@pugi/toolkit/errors";
import { count } from "@pugi/toolkit/text/format";
import * as z from "zod";
import { type Change, type ChangedFile, locationSchema } from "../change/input.ts";
import { LIMITS } from "../config/limits.ts";
import { splitLines } from "../helpers/diff/lines.ts";
import { git } from "../helpers/git/run.ts";
import { recentCommits } from "../source/git.ts";
import { readPaste } from "../source/paste.ts";
import { readSource, type SourceContext } from "../source/read.ts";
import { digestOf } from "../store/digest.ts";
import type { LogState } from "../store/log-state.ts";
import type { Log } from "../store/log.ts";
import { languageSchema, levelSchema, preferencesSchema } from "../store/preferences.ts";
import type { Project } from "../store/project.ts";
import { idSchema, noteSchema, textSchema } from "../store/records.ts";
import { historyOf, viewModelOf } from "../store/view-model.ts";
import type { Harnesses } from "../teach/harnesses.ts";
import type { Tutor } from "../teach/tutor.ts";
import { route } from "./route.ts";

interface Dependencies {
  sources: SourceContext;
  project: Project;
  harnesses: Harnesses;
  tutor: Tutor;
}

/** The page takes the types of its requests and replies from here. */
export type Api = ReturnType<typeof apiRoutes>;

const nothing = z.object({});
const onInput = z.object({ inputId: idSchema });
const onFile = onInput.extend({ path: z.string() });
const nonEmptyText = textSchema.trim().min(1);
const modelAndReader = {
  choice: z.object({ harness: z.string(), model: z.string(), effort: z.string().optional() }),
  reader: z.object({ level: levelSchema, language: languageSchema }),
};
const request = onInput.extend({ ...modelAndReader, place: locationSchema.optional() });
const attempt = onInput.extend({ questionId: idSchema, answer: nonEmptyText });
const paste = z.object({
  as: z.enum(["patch", "code"]),
  text: z.string(),
  name: z.string().max(500).optional(),
});

export function apiRoutes({ sources, project, harnesses, tutor }: Dependencies) {
  const { repository } = sources;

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
      name: basename(sources.root),
      hasRepository: repository !== undefined,
      preferences: await project.preferences.read(),
    })),
    prefer: route(preferencesSchema, (changes) => project.preferences.update(changes)),
    harnesses: route(nothing, () => harnesses.list()),
    commits: route(nothing, () => (repository ? recentCommits(repository) : [])),
    history: route(nothing, async () => historyOf(await project.log.read())),
    forget: route(onInput, ({ inputId }) => tutor.forget(inputId)),

    open: route(z.object({ source: nonEmptyText }), async ({ source }) =>
      add(await readSource(sources, source)),
    ),
    paste: route(paste, (pasted) => add(readPaste(pasted)), LIMITS.pasteBytes),
    input: route(onInput, ({ inputId }) => project.input(inputId)),
    oldLines: route(onFile, async (body) => {
      const { oldBlob } = await fileAt(body);
      if (!repository || !oldBlob) throw new UserError("The rest of this file is not here.", "");
      return splitLines(await git(repository, ["cat-file", "blob", oldBlob]));
    }),

    viewModel: route(onInput, async ({ inputId }) => {
      const state = await project.log.read();
      const warning = damageOf(project.log, state);
      return { ...viewModelOf(state, await project.input(inputId)), warning };
    }),
    note: route(onInput.extend(noteSchema.shape), (note) =>
      tutor.record({ type: "note", ...note }),
    ),
    view: route(onFile.extend({ viewed: z.boolean() }), async ({ viewed, ...mark }) => {
      const digest = viewed ? digestOf(await fileAt(mark)) : undefined;
      await tutor.record({ type: "viewed", ...mark, digest });
    }),

    ask: route(request.extend({ question: nonEmptyText, threadId: idSchema.optional() }), (body) =>
      tutor.ask(body),
    ),
    tour: route(request, (body) => tutor.tour(body)),
    quiz: route(request, (body) => tutor.quiz(body)),
    choose: route(attempt, (body) => tutor.choose(body)),
    grade: route(attempt.extend(modelAndReader), (body) => tutor.grade(body)),
    stop: route(z.object({ id: idSchema }), ({ id }) => tutor.jobs.stop(id)),
  };
}

function damageOf({ path }: Log, { damagedLines }: LogState): string | undefined {
  if (damagedLines.length === 0) return undefined;
  const lines = count(damagedLines.length, "damaged line");
  return `Skipped ${lines} of ${path}, starting at line ${damagedLines[0]}. Repair or remove such lines to clear this.`;
}
