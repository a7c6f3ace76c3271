import { MessageSquare } from "lucide-preact";
import type { JSX, RefObject } from "preact";
import { useLayoutEffect } from "preact/hooks";
import { ask } from "../state/actions.ts";
import { picked } from "../state/model-choice.ts";
import { runAndReport } from "../state/notice.ts";
import { scope } from "../state/selection.ts";
import { inputId, threads } from "../state/session.ts";
import { EmptyState, Composer, ScopePicker, useKeptScroll } from "./parts.tsx";
import { Thread } from "./thread.tsx";

const OPENERS = [
  "What does this change do, and why?",
  "What could go wrong here?",
  "What do the tests not cover?",
];
const NEAR_END_PX = 60;

export function AskPanel(): JSX.Element {
  const body = useKeptScroll("Ask");
  useFollowedEnd(body, threads.value.length);
  const send = (question: string): Promise<void> => ask(question, { place: scope.value });
  return (
    <>
      <div class="panel-body" ref={body}>
        <div class="stack">
          {threads.value.map((exchanges) => (
            <Thread key={exchanges[0]?.id} exchanges={exchanges} />
          ))}
          {threads.value.length === 0 && (
            <EmptyState
              icon={MessageSquare}
              title="Ask about this change"
              text="Select lines in the diff, or try one of these."
            >
              {OPENERS.map((question) => (
                <button
                  key={question}
                  class="button"
                  disabled={!picked.value}
                  onClick={() => runAndReport(send(question))}
                >
                  {question}
                </button>
              ))}
            </EmptyState>
          )}
        </div>
      </div>
      <div class="column panel-foot">
        <ScopePicker />
        <Composer id="question" label="Ask a question" onSend={send} />
      </div>
    </>
  );
}

let lastList = "";

/** Keeps the end of a growing list in view, unless the reader has scrolled away from it. */
function useFollowedEnd(scroller: RefObject<HTMLDivElement | null>, count: number): void {
  useLayoutEffect(() => {
    const element = scroller.current;
    if (!element?.firstElementChild || count === 0) return undefined;
    // A new question is always shown.
    const list = `${inputId.peek()} ${count}`;
    let lastHeight = list === lastList ? element.scrollHeight : 0;
    lastList = list;
    const observer = new ResizeObserver(() => {
      const wasAtEnd = lastHeight - element.scrollTop - element.clientHeight < NEAR_END_PX;
      lastHeight = element.scrollHeight;
      // A link must not move away between the press and the release.
      if (wasAtEnd && !element.querySelector(".prose:active")) element.scrollTop = lastHeight;
    });
    observer.observe(element.firstElementChild);
    return () => observer.disconnect();
  }, [count]);
}
