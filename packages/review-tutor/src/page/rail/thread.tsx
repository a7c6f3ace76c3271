import { useComputed } from "@preact/signals";
import { Copy, RotateCcw, NotebookPen } from "lucide-preact";
import type { JSX } from "preact";
import type { Exchange } from "../../store/log-state.ts";
import { ask } from "../state/actions.ts";
import { jobs, partialAnswers, runningIds } from "../state/jobs.ts";
import { addNote, notesByAnswer } from "../state/notes.ts";
import { runAndReport } from "../state/notice.ts";
import { Literal, LocationLink, Markdown } from "../text/markdown.tsx";
import { IconButton } from "../widgets/icon-button.tsx";
import { NoteEditor } from "../widgets/note-editor.tsx";
import { Composer, Working } from "./parts.tsx";

export function Thread({ exchanges }: { exchanges: Exchange[] }): JSX.Element | null {
  const last = exchanges.at(-1);
  if (!last) return null;
  const isAnswering = !last.answer && runningIds.value.includes(last.id);
  const { threadId, place } = last;
  return (
    <article class="stack card thread">
      {place ? <LocationLink place={place} /> : <span class="caption">Whole change</span>}
      {exchanges.map((exchange) => (
        <Turn key={exchange.id} exchange={exchange} />
      ))}
      <Composer
        id={`follow-${threadId}`}
        label="Follow up"
        onSend={(question) => ask(question, { threadId })}
        isWaiting={isAnswering}
      />
    </article>
  );
}

function Turn({ exchange }: { exchange: Exchange }): JSX.Element {
  const { id, threadId, question, answer, model } = exchange;
  const running = useComputed(() => jobs.value[id]).value;
  const notes = useComputed(() => notesByAnswer.value.get(id)).value;
  const job = answer ? undefined : running;
  const text = answer?.text ?? job?.text ?? partialAnswers.value[id] ?? "";
  const incomplete = job ? undefined : incompleteReason(exchange);
  return (
    <>
      <p class="question" dir="auto">
        {question}
      </p>
      {text !== "" && <Markdown text={text} />}
      {incomplete && (
        <p class={answer?.outcome === "failed" ? "error" : "caption"}>
          <Literal text={incomplete} />
        </p>
      )}
      {job ? (
        <Working job={job} />
      ) : (
        <div class="inline answer-actions">
          <span class="caption clipped">{model}</span>
          {incomplete && (
            <IconButton
              icon={RotateCcw}
              label="Ask again"
              onClick={() => runAndReport(ask(question, { threadId }))}
            />
          )}
          <IconButton
            icon={Copy}
            label="Copy the answer"
            onClick={() => runAndReport(navigator.clipboard.writeText(text))}
          />
          <IconButton
            icon={NotebookPen}
            label="Note on this answer"
            onClick={() => addNote({ answerId: id })}
          />
        </div>
      )}
      {notes?.map((note) => (
        <NoteEditor key={note.id} note={note} />
      ))}
    </>
  );
}

export function incompleteReason({ answer }: Exchange): string | undefined {
  if (!answer) return "No answer has been saved for this question.";
  return answer.outcome === "stopped" ? "Stopped." : answer.error;
}
