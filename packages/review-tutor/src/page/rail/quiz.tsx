import { GraduationCap } from "lucide-preact";
import type { JSX } from "preact";
import { startQuiz } from "../state/actions.ts";
import { runAndReport } from "../state/errors.ts";
import { jobs } from "../state/jobs.ts";
import { picked } from "../state/model-choice.ts";
import { scopedLocation } from "../state/selection.ts";
import { inputId, viewModel } from "../state/session.ts";
import { EmptyState, ScopePicker, Working } from "./parts.tsx";
import { QuestionCard } from "./question.tsx";

export function QuizPanel(): JSX.Element {
  const { questions } = viewModel.value;
  const job = jobs.value[`quiz-${inputId.value}`];
  const right = questions.filter(({ attempts }) => attempts.at(-1)?.verdict === "right").length;
  return (
    <>
      <div class="panel-body stack">
        {questions.length === 0 ? (
          <EmptyState
            icon={GraduationCap}
            title="Check your understanding"
            text="A few questions, graded with explanations. The ones that you miss come back."
          />
        ) : (
          <p class="inline caption" role="status">
            <progress
              aria-label="Questions answered rightly"
              value={right}
              max={questions.length}
            />
            {right} of {questions.length} right
          </p>
        )}
        {questions.map((question) => (
          <QuestionCard key={question.id} question={question} />
        ))}
      </div>
      <div class="panel-foot">
        <ScopePicker />
        {job ? (
          <Working job={job} />
        ) : (
          <button
            class={questions.length === 0 ? "button primary" : "button"}
            disabled={!picked.value}
            onClick={() => runAndReport(startQuiz(scopedLocation.value))}
          >
            {questions.length === 0 ? "Quiz me" : "More questions"}
          </button>
        )}
      </div>
    </>
  );
}
