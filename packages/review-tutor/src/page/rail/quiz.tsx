import { GraduationCap } from "lucide-preact";
import type { JSX } from "preact";
import { useLayoutEffect } from "preact/hooks";
import type { QuizItem } from "../../view/view-model.ts";
import { startQuiz } from "../state/actions.ts";
import { jobs } from "../state/jobs.ts";
import { picked } from "../state/model-choice.ts";
import { runAndReport } from "../state/notice.ts";
import { scope } from "../state/selection.ts";
import { inputId, viewModel } from "../state/session.ts";
import { EmptyState, Failure, ScopePicker, useKeptScroll, Working } from "./parts.tsx";
import { QuestionCard } from "./question.tsx";

export function QuizPanel(): JSX.Element {
  const { questions } = viewModel.value;
  const jobId = `quiz-${inputId.value}`;
  const job = jobs.value[jobId];
  const body = useKeptScroll("Quiz");
  useNewQuestionShown(questions);
  const right = questions.filter(({ attempts }) => attempts.at(-1)?.verdict === "right").length;
  return (
    <>
      <div class="panel-body stack" ref={body}>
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
      <div class="column panel-foot">
        <Failure jobId={jobId} />
        <ScopePicker />
        {job ? (
          <Working job={job} />
        ) : (
          <button
            class={questions.length === 0 ? "button primary" : "button"}
            disabled={!picked.value}
            onClick={() => runAndReport(startQuiz(scope.value))}
          >
            {questions.length === 0 ? "Quiz me" : "More questions"}
          </button>
        )}
      </div>
    </>
  );
}

const seen = new Set<string>();

/** New questions are added below the ones that were there, which is out of view. */
function useNewQuestionShown(questions: QuizItem[]): void {
  useLayoutEffect(() => {
    const hadSome = questions.some(({ id }) => seen.has(id));
    const fresh = questions.find(({ id, attempts }) => !seen.has(id) && attempts.length === 0);
    for (const { id } of questions) seen.add(id);
    if (!fresh) return;
    const card = document.getElementById(`question-${fresh.id}`);
    if (hadSome) card?.scrollIntoView({ block: "start" });
    // The button that asked for them has gone, and the keyboard goes on from here.
    if (document.activeElement?.matches(".panel")) {
      card?.querySelector<HTMLElement>("input, textarea")?.focus({ preventScroll: true });
    }
  }, [questions]);
}
