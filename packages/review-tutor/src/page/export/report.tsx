import type { ComponentChildren, JSX } from "preact";
import type { Input } from "../../change/input.ts";
import type { Exchange } from "../../store/log-state.ts";
import { Overview } from "../diff/overview.tsx";
import { Result } from "../rail/question.tsx";
import { incompleteReason } from "../rail/thread.tsx";
import { StepDetail } from "../rail/tour.tsx";
import { notes } from "../state/notes.ts";
import { viewModel, threads } from "../state/session.ts";
import { Markdown, LocationLink } from "../text/markdown.tsx";
import { SavedNote } from "./file.tsx";

/** All of an export that stands above the files. */
export function Report({ input }: { input: Input }): JSX.Element {
  const { tour, questions } = viewModel.value;
  const ownQuestions = questions.filter(({ from }) => from === undefined);
  return (
    <>
      <Overview input={input} />
      {tour && (
        <section class="stack">
          <h2>Tour</h2>
          <Markdown text={tour.summary} />
          <ol class="steps">
            {tour.steps.map((step) => (
              <li>
                <h3>{step.title}</h3>
                <StepDetail step={step} />
              </li>
            ))}
          </ol>
        </section>
      )}
      <Part title="Answers">
        {threads.value.map((exchanges) => (
          <SavedThread exchanges={exchanges} />
        ))}
      </Part>
      <Part title="Quiz">
        {ownQuestions.map((question) => (
          <article class="stack card">
            <Markdown text={question.prompt} />
            {question.solution ? (
              <Result question={question} />
            ) : (
              <p class="caption">Not answered</p>
            )}
          </article>
        ))}
      </Part>
      <Part title="Notes">
        {notes.value.map((note) => (
          <SavedNote note={note} />
        ))}
      </Part>
    </>
  );
}

function Part({
  title,
  children,
}: {
  title: string;
  children: ComponentChildren[];
}): JSX.Element | null {
  return children.length === 0 ? null : (
    <section class="stack">
      <h2>{title}</h2>
      {children}
    </section>
  );
}

function SavedThread({ exchanges }: { exchanges: Exchange[] }): JSX.Element {
  const place = exchanges[0]?.place;
  return (
    <article class="stack card">
      {place && <LocationLink place={place} />}
      {exchanges.map((exchange) => (
        <>
          <p class="question" dir="auto">
            {exchange.question}
          </p>
          <Markdown text={exchange.answer?.text ?? ""} />
          <p class="caption">
            {exchange.model} {incompleteReason(exchange)}
          </p>
        </>
      ))}
    </article>
  );
}
