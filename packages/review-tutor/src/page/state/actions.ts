import type { CodeLocation } from "../../change/input.ts";
import { call } from "./api.ts";
import { runAndReport } from "./errors.ts";
import { focusSoon, openTab } from "./layout.ts";
import { tutorRequest } from "./model-choice.ts";
import { addNote } from "./notes.ts";
import { setFolded } from "./reading.ts";
import {
  activePath,
  jumpToFile,
  scope,
  selectedLines,
  selectedLocation,
  target,
} from "./selection.ts";

export async function ask(
  question: string,
  about: { place?: CodeLocation; threadId?: string },
): Promise<void> {
  openTab("Ask");
  await call("ask", { ...tutorRequest(), question, ...about });
}

export async function startTour(): Promise<void> {
  await call("tour", tutorRequest());
}

export async function startQuiz(place: CodeLocation | undefined): Promise<void> {
  openTab("Quiz");
  await call("quiz", { ...tutorRequest(), place });
}

export function explainSelection(): void {
  runAndReport(ask("Explain this.", { place: selectionOrFile() }));
}

export function quizOnSelection(): void {
  runAndReport(startQuiz(selectionOrFile()));
}

export function noteOnSelection(): void {
  const place = selectionOrFile();
  if (place) noteOn(place);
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

export function writeQuestion(): void {
  if (selectedLocation.value) scope.value = "lines";
  openTab("Ask");
  focusSoon("question");
}

export function askAboutFile(path: string): void {
  jumpToFile(path);
  scope.value = "file";
  writeQuestion();
}

function selectionOrFile(): CodeLocation | undefined {
  const path = activePath.value;
  return selectedLocation.value ?? (path === undefined ? undefined : { path });
}
