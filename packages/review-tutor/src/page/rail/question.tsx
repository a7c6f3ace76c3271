import { signal, useSignal } from "@preact/signals";
import { printableLine } from "@pugi/toolkit/text/printable";
import { Check, X } from "lucide-preact";
import type { JSX } from "preact";
import type { QuizItem } from "../../view/view-model.ts";
import { sendChoice, sendForGrading } from "../state/actions.ts";
import { jobs } from "../state/jobs.ts";
import { runAndReport } from "../state/notice.ts";
import { show } from "../state/session.ts";
import { AboutQuestion, Literal, LocationLink, Markdown } from "../text/markdown.tsx";
import { Composer, Failure, Working } from "./parts.tsx";

const VERDICTS = { right: "Right", partly: "Partly right", wrong: "Not quite" };

/** When a question was last put to the reader again. A visit to the page puts every missed one. */
const retriedAt = signal<Record<string, number>>({});

export function QuestionCard({ question }: { question: QuizItem }): JSX.Element {
  const { id, attempts, choices } = question;
  const last = attempts.at(-1);
  const isMissed = last !== undefined && last.verdict !== "right";
  const isOpen =
    !last || (isMissed && last.time <= (retriedAt.value[id] ?? performance.timeOrigin));
  const Form = choices.length > 0 ? ChoiceForm : OpenForm;
  return (
    <AboutQuestion question={question}>
      <article class="stack card" id={`question-${id}`}>
        {isOpen && isMissed && <span class="caption status-modified">You missed this before</span>}
        <QuestionHeading question={question} />
        {isOpen ? <Form question={question} /> : <Result question={question} />}
        {isOpen && isMissed && (
          <details class="last-attempt">
            <summary class="caption">Your last answer</summary>
            <div class="stack">
              <Result question={question} />
            </div>
          </details>
        )}
        {!isOpen && isMissed && (
          <button
            class="link"
            onClick={() => (retriedAt.value = { ...retriedAt.value, [id]: last.time })}
          >
            Try again
          </button>
        )}
      </article>
    </AboutQuestion>
  );
}

export function QuestionHeading({ question }: { question: QuizItem }): JSX.Element {
  const { prompt, place, from } = question;
  return (
    <>
      {from !== undefined && (
        <p class="inline caption">
          <span class="clipped">From {printableLine(from)}</span>
          <button class="link" onClick={() => runAndReport(show(question.inputId))}>
            Open that source
          </button>
        </p>
      )}
      {place && <LocationLink place={place} />}
      <Markdown text={prompt} />
    </>
  );
}

function ChoiceForm({ question: { id, choices } }: { question: QuizItem }): JSX.Element {
  const chosen = useSignal("");
  return (
    <form
      class="stack choices"
      onSubmit={(event) => {
        event.preventDefault();
        runAndReport(sendChoice(id, chosen.value));
      }}
    >
      {choices.map((choice) => (
        <label key={choice} class="choice">
          <input type="radio" name={id} onChange={() => (chosen.value = choice)} />
          <Literal text={choice} />
        </label>
      ))}
      <button class="button primary" disabled={chosen.value === ""}>
        Check
      </button>
    </form>
  );
}

function OpenForm({ question: { id, attempts } }: { question: QuizItem }): JSX.Element {
  const job = jobs.value[id];
  // Grading can still fail after it has begun, so the answer is not cleared.
  return (
    <>
      <Composer
        id={`answer-${id}-${attempts.length}`}
        label="Answer in your own words"
        onSend={(answer) => sendForGrading(id, answer)}
        keepsText
        isWaiting={job !== undefined}
      />
      {job && <Working job={job} />}
      <Failure jobId={id} />
    </>
  );
}

export function Result({ question }: { question: QuizItem }): JSX.Element | null {
  const { attempts, solution, choices } = question;
  const last = attempts.at(-1);
  if (!last || !solution) return null;
  const marked = choices.filter((choice) => choice === solution.answer || choice === last.answer);
  return (
    <>
      <div class="stack choices">
        {choices.length === 0 && (
          <p class="question" dir="auto">
            {last.answer}
          </p>
        )}
        {marked.map((choice) => (
          <div key={choice} class={`choice ${choice === solution.answer ? "right" : "wrong"}`}>
            {choice === solution.answer ? (
              <Check role="img" aria-label="right answer" />
            ) : (
              <X role="img" aria-label="your answer" />
            )}
            <Literal text={choice} />
          </div>
        ))}
      </div>
      <div class={`callout ${last.verdict}`} role="status">
        <strong>{VERDICTS[last.verdict]}</strong>
        <Markdown text={[last.feedback, solution.explanation].filter(Boolean).join("\n\n")} />
      </div>
      {choices.length === 0 && last.verdict !== "right" && (
        <div class="callout">
          <strong>A good answer</strong>
          <Markdown text={solution.answer} />
        </div>
      )}
    </>
  );
}
