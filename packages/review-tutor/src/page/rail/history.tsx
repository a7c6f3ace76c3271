import { useSignal } from "@preact/signals";
import { count } from "@pugi/toolkit/text/format";
import { printableLine } from "@pugi/toolkit/text/printable";
import {
  Clipboard,
  FilePen,
  GitCommitHorizontal,
  GitCompare,
  GitPullRequest,
  Layers,
  Trash2,
} from "lucide-preact";
import type { JSX } from "preact";
import type { HistoryItem } from "../../view/view-model.ts";
import { call, useReply } from "../state/api.ts";
import { runAndReport } from "../state/notice.ts";
import { inputId, lastForgotten, viewModel } from "../state/session.ts";
import { IconButton } from "../widgets/icon-button.tsx";
import { Counts, dateOf } from "../widgets/labels.tsx";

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
  const items = useReply(() => call("history", {}), [viewModel.value, lastForgotten.value]);
  const shown = useSignal(PAGE);
  return (
    <div class="list history">
      {items?.slice(0, shown.value).map((item) => {
        const Icon = ICONS[item.kind];
        return (
          <div key={item.inputId} class="inline">
            <button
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
            <IconButton icon={Trash2} label="Forget this source" onClick={() => forget(item)} />
          </div>
        );
      })}
      {items && items.length > shown.value && (
        <button onClick={() => (shown.value += PAGE)}>Show more</button>
      )}
      {items?.length === 0 && <p class="remark">Nothing has been opened here yet</p>}
    </div>
  );
}

function forget(item: HistoryItem): void {
  const question = `Delete “${printableLine(item.title)}” (${factsOf(item)}) with its answers, tour, quiz and notes? This cannot be undone. Notes and viewed marks that another version of this work shows are kept.`;
  if (confirm(question)) {
    runAndReport(call("forget", { inputId: item.inputId, openId: inputId.value }));
  }
}

function factsOf({ time, files, answers, notes }: HistoryItem): string {
  const facts = [
    dateOf(time),
    count(files, "file"),
    answers && count(answers, "answer"),
    notes && count(notes, "note"),
  ];
  return facts.filter(Boolean).join(" · ");
}
