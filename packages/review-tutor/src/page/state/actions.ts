import { truncate } from "@pugi/toolkit/text/format";
import type { CodeLocation } from "../../change/input.ts";
import { describeLocation } from "../../change/location.ts";
import { LIMITS } from "../../config/limits.ts";
import type { QuestionRequest } from "../../teach/requests.ts";
import type { Finding } from "../../view/findings.ts";
import { type BodyOf, call, type RequestName } from "./api.ts";
import { jobs } from "./jobs.ts";
import { focusSoon, openTab } from "./layout.ts";
import { tutorRequest } from "./model-choice.ts";
import { addNote } from "./notes.ts";
import { runAndReport } from "./notice.ts";
import { setFolded } from "./reading.ts";
import {
  jumpToFile,
  scope,
  selectedLines,
  selection,
  selectionOrFile,
  target,
} from "./selection.ts";
import { inputId, refreshViewModel, viewModel } from "./session.ts";

type Subject = Pick<QuestionRequest, "place" | "threadId" | "finding">;

const MAX_TITLE_LENGTH = 300;

const underWay = new Map<string, Promise<void>>();

/** Each of these requests costs money or counts as an attempt, so a repeat joins the first. */
function callOnce<Name extends RequestName>(name: Name, body: BodyOf<Name>): Promise<void> {
  const key = JSON.stringify([name, body]);
  const sent =
    underWay.get(key) ??
    call(name, body)
      .then(refreshViewModel)
      .finally(() => underWay.delete(key));
  underWay.set(key, sent);
  return sent;
}

export async function ask(question: string, about: Subject): Promise<void> {
  openTab("Ask");
  if (!isBeingAnswered(question, about)) {
    await callOnce("ask", { ...tutorRequest(), question, ...about });
  }
}

export async function startTour(): Promise<void> {
  await callOnce("tour", tutorRequest());
}

export async function startQuiz(place: CodeLocation | undefined): Promise<void> {
  openTab("Quiz");
  await callOnce("quiz", { ...tutorRequest(), place });
}

export async function sendChoice(questionId: string, answer: string): Promise<void> {
  await callOnce("choose", { inputId: inputId.value, questionId, answer });
}

export async function sendForGrading(questionId: string, answer: string): Promise<void> {
  await callOnce("grade", { ...tutorRequest(), questionId, answer });
}

export function explainSelection(): void {
  runAndReport(ask("Explain this.", { place: selectionOrFile.value }));
}

export function explainFinding({ severity, title, detail, fix, place }: Finding): void {
  const parts = [`${severity}: ${title}`, detail, fix && `Suggested fix: ${fix}`];
  const finding = truncate(parts.filter(Boolean).join("\n\n"), LIMITS.textLength);
  const question = `Explain this finding: ${truncate(title, MAX_TITLE_LENGTH)}`;
  runAndReport(ask(question, { place, finding }));
}

export function quizOnSelection(): void {
  runAndReport(startQuiz(selectionOrFile.value));
}

export function noteOnSelection(): void {
  if (selectionOrFile.value) noteOn(selectionOrFile.value);
}

export function noteOn(place: CodeLocation): void {
  setFolded(place.path, false);
  // The note is drawn only if its place is.
  if (!place.lines) jumpToFile(place.path);
  else {
    target.value = { path: place.path, order: selectedLines.value.at(-1)?.order, block: "nearest" };
  }
  addNote({ place });
}

/** About the lines at the cursor, if the reader put it there. */
export function writeQuestion(): void {
  const place = selectionOrFile.value;
  askAbout(place?.lines && !selection.value?.isCited ? place : scope.value);
}

export function askAbout(place: CodeLocation | undefined): void {
  scope.value = place;
  openTab("Ask");
  focusSoon("question");
}

function isBeingAnswered(question: string, about: Subject): boolean {
  const place = describeLocation(about.place);
  return viewModel.value.exchanges.some((asked) => {
    const isSame = asked.question === question && describeLocation(asked.place) === place;
    return isSame && about.threadId === undefined && !asked.answer && jobs.value[asked.id];
  });
}
