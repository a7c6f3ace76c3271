import { CircleAlert } from "lucide-preact";
import type { JSX } from "preact";
import { focusSoon, type Tab, tab, TABS } from "../state/layout.ts";
import { notes } from "../state/notes.ts";
import { runAndReport } from "../state/notice.ts";
import { inputId, show, viewModel } from "../state/session.ts";
import { AskPanel } from "./ask.tsx";
import { HistoryPanel } from "./history.tsx";
import { NotesPanel } from "./notes.tsx";
import { Pickers } from "./pickers.tsx";
import { QuizPanel } from "./quiz.tsx";
import { Resizer } from "./resizer.tsx";
import { TourPanel } from "./tour.tsx";

const PANELS: Record<Tab, () => JSX.Element> = {
  Ask: AskPanel,
  Tour: TourPanel,
  Quiz: QuizPanel,
  Notes: NotesPanel,
  History: () => (
    <div class="panel-body">
      <HistoryPanel onChoose={(id) => runAndReport(show(id))} />
    </div>
  ),
};

/** The tabs that put a model to work. */
const TAUGHT = new Set<Tab>(["Ask", "Tour", "Quiz"]);

const ARROWS: Record<string, number> = { ArrowRight: 1, ArrowLeft: -1 };

export function Rail(): JSX.Element {
  const Panel = PANELS[tab.value];
  return (
    <>
      <Resizer />
      <Tabs />
      <div class="column panel" role="tabpanel" aria-labelledby={`tab-${tab.value}`}>
        <Panel />
      </div>
      {TAUGHT.has(tab.value) && <Pickers />}
    </>
  );
}

function Tabs(): JSX.Element {
  const hasFailed = (name: Tab): boolean =>
    viewModel.value.failures[`${name.toLowerCase()}-${inputId.value}`] !== undefined;
  const badges: Partial<Record<Tab, number>> = {
    Quiz: viewModel.value.questions.filter(({ attempts }) => attempts.at(-1)?.verdict !== "right")
      .length,
    Notes: notes.value.length,
  };
  return (
    <div class="tabs" role="tablist" onKeyDown={moveByArrow}>
      {TABS.map((name) => (
        <button
          key={name}
          id={`tab-${name}`}
          role="tab"
          aria-selected={name === tab.value}
          tabIndex={name === tab.value ? 0 : -1}
          onClick={() => (tab.value = name)}
        >
          {name}
          {hasFailed(name) && <CircleAlert class="status-deleted" role="img" aria-label="failed" />}
          {Boolean(badges[name]) && <span class="badge">{badges[name]}</span>}
        </button>
      ))}
    </div>
  );
}

function moveByArrow({ key }: KeyboardEvent): void {
  const step = ARROWS[key];
  if (step === undefined) return;
  tab.value = TABS.at((TABS.indexOf(tab.value) + step) % TABS.length) ?? tab.value;
  focusSoon(`tab-${tab.value}`);
}
