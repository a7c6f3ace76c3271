import type { ComponentChildren, JSX } from "preact";
import type { Input } from "../../change/input.ts";
import type { Exchange } from "../../store/log-state.ts";
import type { QuizItem } from "../../view/view-model.ts";
import { Overview } from "../diff/overview.tsx";
import { QuestionHeading, Result } from "../rail/question.tsx";
import { incompleteReason } from "../rail/thread.tsx";
import { StepDetail } from "../rail/tour.tsx";
import { notes } from "../state/notes.ts";
import { viewModel, threads } from "../state/session.ts";
import { AboutQuestion, Literal, LocationLink, Markdown } from "../text/markdown.tsx";
import { SavedNote } from "./file.tsx";

/** All of an export that stands above the files. */
export function Report({ input }: { input: Input }): JSX.Element {
  const { tour, questions } = viewModel.value;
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
                <h3>
                  <Literal text={step.title} />
                </h3>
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
        {questions.map((question) => (
          <SavedQuestion question={question} />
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

function SavedQuestion({ question }: { question: QuizItem }): JSX.Element {
  return (
    <AboutQuestion question={question}>
      <article class="stack card">
        <QuestionHeading question={question} />
        {question.solution ? (
          <Result question={question} />
        ) : (
          <div class="stack choices">
            {question.choices.map((choice) => (
              <div class="choice">
                <Literal text={choice} />
              </div>
            ))}
            <p class="caption">Not answered</p>
          </div>
        )}
      </article>
    </AboutQuestion>
  );
}
