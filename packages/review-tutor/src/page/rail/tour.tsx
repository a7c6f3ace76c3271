import { signal } from "@preact/signals";
import { ArrowLeft, ArrowRight, Route } from "lucide-preact";
import type { JSX } from "preact";
import { useEffect, useRef } from "preact/hooks";
import type { EntryOf, Step } from "../../store/records.ts";
import { startTour } from "../state/actions.ts";
import { call } from "../state/api.ts";
import { jobs } from "../state/jobs.ts";
import { picked } from "../state/model-choice.ts";
import { runAndReport } from "../state/notice.ts";
import { reveal } from "../state/reveal.ts";
import { inputId, viewModel } from "../state/session.ts";
import { Literal, LocationLink, Markdown } from "../text/markdown.tsx";
import { EmptyState, Failure, Working } from "./parts.tsx";

export function TourPanel(): JSX.Element {
  const { tour } = viewModel.value;
  const jobId = `tour-${inputId.value}`;
  const job = jobs.value[jobId];
  if (tour && !job) return <Tour key={tour.time} tour={tour} jobId={jobId} />;
  return (
    <div class="panel-body">
      <EmptyState
        icon={Route}
        title="Take a tour"
        text="Read the change in the order that explains it, with why each part exists and what to check."
      >
        {job ? (
          <Working job={job} />
        ) : (
          <button
            class="button primary"
            disabled={!picked.value}
            onClick={() => runAndReport(startTour())}
          >
            Plan a tour
          </button>
        )}
        <Failure jobId={jobId} />
      </EmptyState>
    </div>
  );
}

/** The tours that this page has shown, by their time, with the step that it is at in each. */
const positions = signal<Record<number, number | undefined>>({});

function Tour({ tour, jobId }: { tour: EntryOf<"tour">; jobId: string }): JSX.Element {
  const { summary, steps, time } = tour;
  /** Counted from 1, with 0 for before the first. */
  const current = positions.value[time] ?? viewModel.value.step ?? 0;
  const open = useRef<HTMLLIElement>(null);
  useEffect(() => open.current?.scrollIntoView({ block: "nearest" }), [current]);
  // A tour that was left on another visit goes on where it was.
  useEffect(() => {
    if (positions.value[time] === undefined) showStep(current);
  }, []);

  function showStep(number: number): void {
    positions.value = { ...positions.value, [time]: number };
    const place = steps[number - 1]?.place;
    if (place) runAndReport(reveal(place));
  }

  function goTo(number: number): void {
    if (!steps[number - 1]) return;
    showStep(number);
    runAndReport(call("step", { inputId: inputId.value, number }));
  }

  return (
    <>
      <div class="panel-body stack">
        <Failure jobId={jobId} />
        <Markdown text={summary} />
        <ol class="steps">
          {steps.map((step, index) => {
            const isCurrent = index + 1 === current;
            return (
              <li key={index} ref={isCurrent ? open : undefined} aria-current={isCurrent && "step"}>
                <button onClick={() => goTo(index + 1)}>
                  <Literal text={step.title} />
                </button>
                {isCurrent && <StepDetail step={step} />}
              </li>
            );
          })}
        </ol>
        <button class="link" disabled={!picked.value} onClick={() => runAndReport(startTour())}>
          Plan another tour
        </button>
      </div>
      <div class="panel-foot inline" data-repeatable>
        <button class="button" aria-disabled={current <= 1} onClick={() => goTo(current - 1)}>
          <ArrowLeft /> Back
        </button>
        <span class="caption" role="status">
          {current > 0 && `Step ${current} of ${steps.length}`}
        </span>
        <button
          class="button primary"
          aria-disabled={current === steps.length}
          onClick={() => goTo(current + 1)}
        >
          {current === 0 ? "Start" : "Next"} <ArrowRight />
        </button>
      </div>
    </>
  );
}

export function StepDetail({ step: { place, why, check } }: { step: Step }): JSX.Element {
  // In a step on removed lines, a bare "line 12" could be on either side.
  const about = place?.lines?.side === "old" ? undefined : place?.path;
  return (
    <div class="stack step">
      {place && <LocationLink place={place} />}
      <Markdown text={why} about={about} />
      {check && (
        <div class="callout">
          <strong>What to check</strong>
          <Markdown text={check} about={about} />
        </div>
      )}
    </div>
  );
}
