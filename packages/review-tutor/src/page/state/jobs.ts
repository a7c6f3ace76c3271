import { computed, signal } from "@preact/signals";
import { messageOf } from "@pugi/toolkit/errors";
import type { Job, ServerEvent } from "../../teach/jobs.ts";
import { OFFLINE, post } from "./api.ts";
import { runAndReport, report } from "./notice.ts";
import { leave, refreshViewModel } from "./session.ts";

const RECONNECT_MS = 2000;

export const jobs = signal<Record<string, Job | undefined>>({});
/** As a string, which unlike `jobs` stays the same while an answer streams. */
export const runningIds = computed(() => {
  return Object.values(jobs.value)
    .flatMap((job) => job?.id ?? [])
    .join();
});
/** What ended jobs had written, in case a full disk or a lost server kept it from the log. */
export const partialAnswers = signal<Record<string, string | undefined>>({});
/** Why the page is not being kept up to date. */
export const offline = signal<string>();

/** Holding this connection is also what tells the server that a page is open. */
export async function followServer(): Promise<never> {
  for (;;) {
    try {
      await readEvents(await post("events")).catch(() => {});
      offline.value = OFFLINE;
    } catch (refusal) {
      offline.value = messageOf(refusal);
    }
    for (const job of Object.values(jobs.value)) endJob(job);
    await new Promise((resolve) => setTimeout(resolve, RECONNECT_MS));
  }
}

async function readEvents({ body }: Response): Promise<void> {
  const reader = body?.pipeThrough(new TextDecoderStream()).getReader();
  let unfinished = "";
  for (let read = await reader?.read(); read?.value; read = await reader?.read()) {
    const lines = (unfinished + read.value).split("\n");
    unfinished = lines.pop() ?? "";
    for (const line of lines) apply(JSON.parse(line) as ServerEvent);
  }
}

function apply(event: ServerEvent): void {
  switch (event.type) {
    case "hello":
      offline.value = undefined;
      jobs.value = Object.fromEntries(event.jobs.map((job) => [job.id, job]));
      runAndReport(refreshViewModel());
      break;
    case "job":
      setJob(event.job.id, event.job);
      break;
    case "text": {
      const job = jobs.value[event.id];
      setJob(event.id, job && { ...job, text: job.text + event.delta });
      break;
    }
    case "ended": {
      const ended = jobs.value[event.id];
      if (event.error !== undefined) report(event.error);
      // The job stays on screen until what it recorded is there to take its place.
      const refreshed = refreshViewModel().finally(() => {
        if (jobs.value[event.id] === ended) endJob(ended);
      });
      runAndReport(refreshed);
      break;
    }
    case "recorded":
      runAndReport(refreshViewModel());
      break;
    case "forgotten":
      runAndReport(leave(event.inputId));
      break;
  }
}

function endJob(job: Job | undefined): void {
  if (!job) return;
  partialAnswers.value = { ...partialAnswers.value, [job.id]: job.text };
  setJob(job.id, undefined);
}

function setJob(id: string, job: Job | undefined): void {
  jobs.value = { ...jobs.value, [id]: job };
}
