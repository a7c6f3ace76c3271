import { useSignal } from "@preact/signals";
import { count } from "@pugi/host/text/count";
import { printableLine } from "@pugi/host/text/printable";
import {
  Clipboard,
  FilePen,
  GitCommitHorizontal,
  GitCompare,
  GitPullRequest,
  Layers,
} from "lucide-preact";
import type { JSX } from "preact";
import type { HistoryItem } from "../../store/study.ts";
import { Counts } from "../diff/labels.tsx";
import { useReply } from "../frame/use-reply.ts";
import { call } from "../state/api.ts";
import { inputId, study } from "../state/session.ts";

const PAGE = 100;

const ICONS = {
  worktree: FilePen,
  staged: Layers,
  commit: GitCommitHorizontal,
  range: GitCompare,
  "pull-request": GitPullRequest,
  paste: Clipboard,
};

export function HistoryPanel({ onChoose }: { onChoose: (inputId: string) => void }): JSX.Element {
  const items = useReply(() => call("history", {}), study.value);
  const shown = useSignal(PAGE);
  return (
    <div class="list history">
      {items?.slice(0, shown.value).map((item) => {
        const Icon = ICONS[item.kind];
        return (
          <button
            key={item.inputId}
            aria-current={item.inputId === inputId.value}
            onClick={() => onChoose(item.inputId)}
          >
            <Icon />
            <span class="clipped">
              {printableLine(item.title)}
              <small class="clipped">{factsOf(item)}</small>
            </span>
            <Counts {...item} />
          </button>
        );
      })}
      {items && items.length > shown.value && (
        <button onClick={() => (shown.value += PAGE)}>Show more</button>
      )}
      {items?.length === 0 && <p class="remark">Nothing has been opened here yet</p>}
    </div>
  );
}

function factsOf({ time, files, answers, notes }: HistoryItem): string {
  const when = new Date(time).toLocaleString([], {
    month: "short",
    day: "numeric",
    hour: "numeric",
    minute: "2-digit",
  });
  const facts = [
    when,
    count(files, "file"),
    answers && count(answers, "answer"),
    notes && count(notes, "note"),
  ];
  return facts.filter(Boolean).join(" · ");
}
