import { basename } from "node:path";
import { UserError } from "@pugi/toolkit/errors";
import * as z from "zod";
import { fileAt } from "../change/files.ts";
import { type Change, type ChangedFile, locationSchema } from "../change/input.ts";
import { LIMITS } from "../config/limits.ts";
import { recentCommits } from "../source/git.ts";
import { readPaste } from "../source/paste.ts";
import { readSource } from "../source/read.ts";
import { digestOf } from "../store/digest.ts";
import { preferencesSchema } from "../store/preferences.ts";
import { idSchema, noteSchema, textSchema } from "../store/records.ts";
import { attemptSchema, questionSchema, requestSchema } from "../teach/requests.ts";
import type { Dependencies, Tutor } from "../teach/tutor.ts";
import { CarryOver } from "../view/carry-over.ts";
import { findingsIn } from "../view/findings.ts";
import { historyOf, viewModelOf } from "../view/view-model.ts";
import { route } from "./route.ts";

/** The page takes the types of its requests and replies from here. */
export type Api = ReturnType<typeof apiRoutes>;

/** It compiles a long list of patterns, which a launch need not wait for. */
const loadSecrets = () => import("../change/secrets.ts");

const nothing = z.object({});
const onInput = z.object({ inputId: idSchema });
const onFile = onInput.extend({ path: z.string() });
const gradeSchema = requestSchema.omit({ place: true }).extend(attemptSchema.shape);
const excerpt = onInput.extend({ place: locationSchema, margin: z.int().min(0) });
const paste = z.object({
  as: z.enum(["patch", "code"]),
  text: z.string(),
  name: z.string().max(500).optional(),
});

export function apiRoutes({ sources, project, contents, harnesses }: Dependencies, tutor: Tutor) {
  const { repository } = sources;
  const carryOver = new CarryOver(project, contents);

  async function add(change: Change): Promise<string> {
    return (await project.add(change)).id;
  }

  async function changedFile({ inputId, path }: z.output<typeof onFile>): Promise<ChangedFile> {
    const file = fileAt(await project.input(inputId), path);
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
    forget: route(
      onInput.extend({ openId: z.string().optional() }),
      async ({ inputId, openId }) => {
        const handedOver = await carryOver.handOver(await project.log.read(), inputId, openId);
        await tutor.forget({ inputId, handedOver });
      },
    ),

    open: route(z.object({ source: textSchema }), async ({ source }) =>
      add(await readSource(sources, source)),
    ),
    paste: route(paste, (pasted) => add(readPaste(pasted)), LIMITS.pasteBytes),
    input: route(onInput, ({ inputId }) => project.input(inputId)),
    oldLines: route(onFile, async (body) => {
      const lines = await contents.oldLines(await changedFile(body));
      if (lines) return lines;
      throw new UserError("Git no longer has the rest of this file.", "Read the source again.");
    }),
    excerpt: route(excerpt, async ({ inputId, place, margin }) => {
      // An export includes what is cited, and the model decides what that is.
      const [input, { holdsSecrets }] = await Promise.all([project.input(inputId), loadSecrets()]);
      if (holdsSecrets(fileAt(input, place.path) ?? place)) {
        throw new UserError(`${place.path} usually holds secrets.`, "Open it in your editor.");
      }
      return contents.excerpt(input, place, margin);
    }),
    secretPaths: route(onInput, async ({ inputId }) => {
      const [input, { holdsSecrets }] = await Promise.all([project.input(inputId), loadSecrets()]);
      return input.files.filter(holdsSecrets).map(({ path }) => path);
    }),
    findings: route(onInput, async ({ inputId }) => {
      const branch = (await project.log.read()).inputs.get(inputId)?.branch;
      return findingsIn(await project.input(inputId), { repository, contents, branch });
    }),

    viewModel: route(onInput, ({ inputId }) =>
      viewModelOf(inputId, { project, contents, carryOver }),
    ),
    note: route(onInput.extend(noteSchema.shape), async (note) => {
      // An edit changes the text. The note stays tied to the code that it was written on.
      const { inputId, place, outdated } = (await project.log.read()).notes.get(note.id) ?? note;
      await tutor.record({ type: "note", ...note, inputId, place, outdated });
    }),
    view: route(onFile.extend({ viewed: z.boolean() }), async ({ viewed, ...mark }) => {
      const digest = digestOf(await changedFile(mark));
      await tutor.record({
        type: "viewed",
        ...mark,
        ...(viewed ? { digest } : { cleared: digest }),
      });
    }),
    step: route(onInput.extend({ number: z.int().positive() }), (step) =>
      tutor.record({ type: "step", ...step }),
    ),

    ask: route(questionSchema, (body) => tutor.ask(body)),
    tour: route(requestSchema, (body) => tutor.tour(body)),
    quiz: route(requestSchema, (body) => tutor.quiz(body)),
    choose: route(attemptSchema, (body) => tutor.choose(body)),
    grade: route(gradeSchema, (body) => tutor.grade(body)),
    stop: route(z.object({ id: idSchema }), ({ id }) => tutor.jobs.stop(id)),
  };
}
