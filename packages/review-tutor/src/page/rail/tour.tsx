import { ArrowLeft, ArrowRight, Route } from "lucide-preact";
import type { JSX } from "preact";
import { useEffect, useRef } from "preact/hooks";
import type { EntryOf, Step } from "../../store/records.ts";
import { startTour } from "../state/actions.ts";
import { draftOf } from "../state/draft.ts";
import { runAndReport } from "../state/errors.ts";
import { jobs } from "../state/jobs.ts";
import { picked } from "../state/model-choice.ts";
import { reveal } from "../state/selection.ts";
import { inputId, viewModel } from "../state/session.ts";
import { Markdown, LocationLink } from "../text/markdown.tsx";
import { EmptyState, Working } from "./parts.tsx";

export function TourPanel(): JSX.Element {
  const { tour } = viewModel.value;
  const job = jobs.value[`tour-${inputId.value}`];
  if (tour && !job) return <Tour tour={tour} />;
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
      </EmptyState>
    </div>
  );
}

function Tour({ tour: { summary, steps, time } }: { tour: EntryOf<"tour"> }): JSX.Element {
  const position = draftOf(`tour-step-${time}`);
  /** Counted from 1, with 0 for before the first. */
  const current = Number(position.value);
  const open = useRef<HTMLLIElement>(null);
  useEffect(() => open.current?.scrollIntoView({ block: "nearest" }), [current]);

  function goTo(number: number): void {
    const step = steps[number - 1];
    if (!step) return;
    position.value = String(number);
    runAndReport(reveal(step.place));
  }

  return (
    <>
      <div class="panel-body stack">
        <Markdown text={summary} />
        <ol class="steps">
          {steps.map((step, index) => {
            const isCurrent = index + 1 === current;
            return (
              <li key={index} ref={isCurrent ? open : undefined} aria-current={isCurrent && "step"}>
                <button onClick={() => goTo(index + 1)}>{step.title}</button>
                {isCurrent && <StepDetail step={step} />}
              </li>
            );
          })}
        </ol>
        <button class="link" disabled={!picked.value} onClick={() => runAndReport(startTour())}>
          Plan another tour
        </button>
      </div>
      <div class="panel-foot inline">
        <button class="button" aria-disabled={current <= 1} onClick={() => goTo(current - 1)}>
          <ArrowLeft /> Back
        </button>
        <span class="caption spacer centred" role="status">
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

export function StepDetail({ step }: { step: Step }): JSX.Element {
  return (
    <div class="stack step">
      <LocationLink place={step.place} />
      <Markdown text={step.why} />
      <div class="callout">
        <strong>What to check</strong>
        <Markdown text={step.check} />
      </div>
    </div>
  );
}
