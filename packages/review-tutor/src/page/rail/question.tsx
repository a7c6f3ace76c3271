import { signal, useSignal } from "@preact/signals";
import { Check, X } from "lucide-preact";
import type { JSX } from "preact";
import type { QuizItem } from "../../store/view-model.ts";
import { call } from "../state/api.ts";
import { runAndReport } from "../state/errors.ts";
import { jobs } from "../state/jobs.ts";
import { tutorRequest } from "../state/model-choice.ts";
import { inputId } from "../state/session.ts";
import { Markdown, LocationLink } from "../text/markdown.tsx";
import { Composer, Working } from "./parts.tsx";

const VERDICTS = { right: "Right", partly: "Partly right", wrong: "Not quite" };

/** When a question was last put to the reader again. A visit to the page puts every missed one. */
const retriedAt = signal<Record<string, number>>({});

export function QuestionCard({ question }: { question: QuizItem }): JSX.Element {
  const { id, prompt, place, from, attempts, choices } = question;
  const last = attempts.at(-1);
  const isMissed = last !== undefined && last.verdict !== "right";
  const isOpen =
    !last || (isMissed && last.time <= (retriedAt.value[id] ?? performance.timeOrigin));
  const Form = choices.length > 0 ? ChoiceForm : OpenForm;
  return (
    <article class="stack card">
      {isOpen && isMissed && <span class="caption status-modified">You missed this before</span>}
      {from === undefined ? (
        place && <LocationLink place={place} />
      ) : (
        <span class="caption">From {from}</span>
      )}
      <Markdown text={prompt} />
      {isOpen ? <Form question={question} /> : <Result question={question} />}
      {!isOpen && isMissed && (
        <button
          class="link"
          onClick={() => (retriedAt.value = { ...retriedAt.value, [id]: last.time })}
        >
          Try again
        </button>
      )}
    </article>
  );
}

function ChoiceForm({ question: { id, choices } }: { question: QuizItem }): JSX.Element {
  const chosen = useSignal("");
  return (
    <form
      class="stack choices"
      onSubmit={(event) => {
        event.preventDefault();
        runAndReport(
          call("choose", { inputId: inputId.value, questionId: id, answer: chosen.value }),
        );
      }}
    >
      {choices.map((choice) => (
        <label key={choice} class="choice">
          <input type="radio" name={id} onChange={() => (chosen.value = choice)} />
          <Markdown text={choice} />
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
  if (job) return <Working job={job} />;
  const send = (answer: string): Promise<void> =>
    call("grade", { ...tutorRequest(), questionId: id, answer });
  // Grading can still fail after it has begun, so the answer is not cleared.
  return (
    <Composer
      id={`answer-${id}-${attempts.length}`}
      label="Answer in your own words"
      onSend={send}
      keepsText
    />
  );
}

export function Result({
  question: { attempts, solution, choices },
}: {
  question: QuizItem;
}): JSX.Element | null {
  const last = attempts.at(-1);
  if (!last || !solution) return null;
  return (
    <>
      <div class="stack choices">
        {choices.length === 0 && (
          <p class="question" dir="auto">
            {last.answer}
          </p>
        )}
        {choices.map((choice) => {
          if (choice === solution.answer) {
            return (
              <div key={choice} class="choice right">
                <Check role="img" aria-label="right answer" />
                <Markdown text={choice} />
              </div>
            );
          }
          return (
            choice === last.answer && (
              <div key={choice} class="choice wrong">
                <X role="img" aria-label="your answer" />
                <Markdown text={choice} />
              </div>
            )
          );
        })}
      </div>
      <div class={`callout ${last.verdict}`} role="status">
        <strong>{VERDICTS[last.verdict]}</strong>
        <Markdown text={[last.feedback, solution.explanation].filter(Boolean).join("\n\n")} />
      </div>
    </>
  );
}
