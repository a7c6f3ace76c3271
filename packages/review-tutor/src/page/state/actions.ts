import type { Place } from "../../store/records.ts";
import { call } from "./api.ts";
import { focusSoon, openTab } from "./layout.ts";
import { addNote } from "./notes.ts";
import { attempt } from "./problem.ts";
import { setFolded } from "./reading.ts";
import {
  activePath,
  jumpToFile,
  scope,
  selectedLines,
  selectedPlace,
  target,
} from "./selection.ts";
import { lesson } from "./teacher.ts";

export async function ask(
  question: string,
  about: { place?: Place; threadId?: string },
): Promise<void> {
  openTab("Ask");
  await call("ask", { ...lesson(), question, ...about });
}

export async function startTour(): Promise<void> {
  await call("tour", lesson());
}

export async function startQuiz(place: Place | undefined): Promise<void> {
  openTab("Quiz");
  await call("quiz", { ...lesson(), place });
}

export function explainSelection(): void {
  attempt(ask("Explain this.", { place: selectionOrFile() }));
}

export function quizOnSelection(): void {
  attempt(startQuiz(selectionOrFile()));
}

export function noteOnSelection(): void {
  const place = selectionOrFile();
  if (place) noteOn(place);
}

export function noteOn(place: Place): void {
  setFolded(place.path, false);
  // The note is drawn only if its place is.
  if (!place.lines) jumpToFile(place.path);
  else {
    target.value = { path: place.path, order: selectedLines.value.at(-1)?.order, block: "nearest" };
  }
  addNote({ place });
}

export function writeQuestion(): void {
  if (selectedPlace.value) scope.value = "lines";
  openTab("Ask");
  focusSoon("question");
}

export function askAboutFile(path: string): void {
  jumpToFile(path);
  scope.value = "file";
  writeQuestion();
}

function selectionOrFile(): Place | undefined {
  const path = activePath.value;
  return selectedPlace.value ?? (path === undefined ? undefined : { path });
}
