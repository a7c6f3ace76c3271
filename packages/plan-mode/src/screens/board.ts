import type { Host } from "@pugi/host/contract/host";
import { explain } from "@pugi/toolkit/errors";
import { pickerScreen } from "@pugi/toolkit/terminal/picker";
import { spread, wrapWords } from "@pugi/toolkit/terminal/row";
import type { Choice, Frame, Input, Screen, Size } from "@pugi/toolkit/terminal/screen";
import { type Palette, palette } from "@pugi/toolkit/terminal/style";
import { TextField } from "@pugi/toolkit/terminal/text-field";
import { printable, printableLine } from "@pugi/toolkit/text/printable";
import { protectionsLabel, wideningLabel } from "../planners/protections.ts";
import { exportAndEnd } from "../planning/actions.ts";
import type { Planning } from "../planning/planning.ts";
import type { Slot } from "../runs/events.ts";
import type { Plan } from "../runs/run.ts";
import { type BoardAction, actionsOf } from "./board-actions.ts";
import { drawPage, keyOf, keyRows, Overlay, titleRow } from "./page.ts";
import { createTabs, type Tab } from "./tabs.ts";

/** What the user left the board to do. */
export type BoardExit =
  | { kind: "hide" | "stop" | "merge" | "open" }
  | { kind: "implement"; plan: Plan };

const CLOCK_MS = 1000;
const MAX_MESSAGE_ROWS = 5;

/** The screen of a run: planners at work, then their plans and what can be done with them. */
export class Board implements Screen {
  readonly #planning: Planning;
  readonly #host: Host;
  readonly #frame: Frame<BoardExit>;
  readonly #overlay: Overlay;
  readonly #tabs: () => Tab[];
  readonly #closed: AbortSignal;
  #tab: Tab | undefined;
  #question: { slot: Slot; field: TextField } | undefined;
  #message = "";
  #protections = "";
  #pageHeight = 1;

  /** `closed` must abort when the screen is gone, however that came about. */
  constructor(planning: Planning, host: Host, frame: Frame<BoardExit>, closed: AbortSignal) {
    this.#planning = planning;
    this.#host = host;
    this.#frame = frame;
    this.#closed = closed;
    this.#overlay = new Overlay(frame);
    this.#tabs = createTabs(planning);
    this.#tab = this.#tabs().find(({ name }) => name === "M") ?? this.#tabs()[0];

    const redraw = () => closed.aborted || frame.redraw();
    const clock = setInterval(() => planning.isBusy && redraw(), CLOCK_MS);
    closed.addEventListener("abort", planning.listen(redraw));
    closed.addEventListener("abort", () => clearInterval(clock));
    void planning.sandbox().then((sandbox) => {
      this.#protections = protectionsLabel(sandbox);
      redraw();
    });
  }

  render(size: Size): string[] {
    if (this.#overlay.screen) return this.#overlay.screen.render(size);
    const { project, run } = this.#planning;
    const colors = palette(this.#frame.theme);
    const tabs = this.#tabs().map((tab) => {
      return tab === this.#tab ? colors.inverse(` ${tab.name} `) : ` ${tab.name} `;
    });
    const widening = wideningLabel(project, run);
    const top = [
      titleRow("Plan", run.task, colors),
      colors.muted(this.#protections),
      ...(widening ? [colors.warning(printableLine(widening))] : []),
      spread(tabs.join(""), colors.muted(run.ended ?? ""), size.width),
      colors.muted("─".repeat(size.width)),
    ];
    const body = (height: number) => {
      this.#pageHeight = Math.max(1, height - 8);
      return this.#tab?.render({ width: size.width, height }, colors) ?? [];
    };
    const bottom = [colors.muted("─".repeat(size.width)), ...this.#footer(size.width, colors)];
    return drawPage({ top, body, bottom }, size);
  }

  handle(input: Input): void {
    const key = keyOf(input) ?? "";
    if (this.#overlay.screen) return this.#overlay.screen.handle(input);
    if (this.#question) return this.#editQuestion(this.#question, input);
    if (input.type === "wheel") return this.#tab?.scroll(input.rows);
    this.#message = "";

    const rows = scrollStep(key, this.#pageHeight);
    if (rows) this.#tab?.scroll(rows);
    else if (["tab", "right", "l"].includes(key)) this.#stepTab(1);
    else if (["shift+tab", "left", "h"].includes(key)) this.#stepTab(-1);
    else if (key === "[" || key === "]") this.#stepVersion(key === "[" ? -1 : 1);
    else if (key === "escape" || key === "q") this.#offerToLeave();
    else if (key === "ctrl+c") this.#frame.close({ kind: "stop" });
    else if (key === "enter" || key === "?") this.#offer("What next?", this.#actions());
    else this.#actOnKey(key);
  }

  #footer(width: number, colors: Palette): string[] {
    if (this.#question) {
      const { slot, field } = this.#question;
      const prompt = `${colors.bold(`Ask ${slot}:`)} ${field.render(Math.max(1, width - 7)).join("")}`;
      return [prompt, ...keyRows(["enter send", "esc back"], width, colors)];
    }
    const { plans } = this.#planning.run;
    const hasVersions = this.#tab?.panes.some(({ author }) => plans[author].length > 1);
    const actions = this.#actions().map(
      ({ key, kind }) => `${key} ${kind === "merge" ? "plan M" : kind}`,
    );
    const keys = [
      ...new Set(actions),
      ...(this.#tabs().length > 1 ? ["tab view"] : []),
      ...(hasVersions ? ["[ ] version"] : []),
      "↑↓ scroll",
      "? actions",
      "esc close",
    ];
    const message = this.#message === "" ? [] : wrapWords(printable(this.#message), width);
    return [...message.slice(0, MAX_MESSAGE_ROWS), ...keyRows(keys, width, colors)];
  }

  #actions(): BoardAction[] {
    return actionsOf(this.#planning, this.#tab?.panes ?? [], this.#host.agent !== undefined);
  }

  #stepTab(step: number): void {
    const tabs = this.#tabs();
    this.#tab = tabs.at((tabs.findIndex((tab) => tab === this.#tab) + step) % tabs.length);
  }

  #stepVersion(step: number): void {
    for (const pane of this.#tab?.panes ?? []) pane.stepVersion(step);
  }

  /** A key acts on the one plan in view, or else asks which is meant. */
  #actOnKey(key: string): void {
    const actions = this.#actions().filter((action) => action.key === key);
    const [pane, second] = this.#tab?.panes ?? [];
    const inView = second ? undefined : actions.find(({ author }) => author === pane?.author);
    const action = inView ?? (actions.length === 1 ? actions[0] : undefined);
    if (action) this.#act(action);
    else this.#offer("Which one?", actions);
  }

  #offer(title: string, actions: BoardAction[]): void {
    const choices = actions.map((value) => ({ label: value.label, value }));
    if (choices.length > 0) this.#pick(title, choices, (action) => this.#act(action));
  }

  #offerToLeave(): void {
    const { isBusy, run } = this.#planning;
    const isResident = this.#host.resident !== undefined;
    if (!isBusy && (run.ended || !isResident)) return this.#frame.close({ kind: "hide" });

    const meanwhile = isResident ? "/plan reopens this" : "their plans are printed when done";
    const choices: Choice<BoardExit | undefined>[] = [
      {
        label: "Hide",
        detail: isBusy ? `planners keep running; ${meanwhile}` : meanwhile,
        value: { kind: "hide" },
      },
      { label: "Stop planning", detail: "finished plans stay saved", value: { kind: "stop" } },
      { label: "Back", value: undefined },
    ];
    this.#pick("Leave the plans?", choices, (exit) => this.#frame.close(exit));
  }

  #pick<Value>(
    title: string,
    choices: Choice<Value | undefined>[],
    use: (value: Value) => void,
  ): void {
    this.#overlay.open<Value | undefined>(
      (frame) => pickerScreen(title, choices, frame),
      (value) => value !== undefined && use(value),
    );
  }

  #act(action: BoardAction): void {
    switch (action.kind) {
      case "ask":
        this.#question = { slot: action.slot, field: new TextField() };
        return;
      case "retry":
        this.#planning.plan(action.slot);
        return this.#report(this.#planning.resume().then(() => ""));
      case "export": {
        this.#message = "Exporting…";
        const exported = exportAndEnd(this.#planning, action.plan, this.#host.signal);
        return this.#report(exported.then(({ text }) => text));
      }
      case "implement":
        return this.#frame.close(action);
      default:
        return this.#frame.close({ kind: action.kind });
    }
  }

  #editQuestion({ slot, field }: { slot: Slot; field: TextField }, input: Input): void {
    const key = keyOf(input);
    const question = field.text.trim();
    if (key === "escape") this.#question = undefined;
    if (key !== "enter" || question === "") return void field.handle(input);

    this.#question = undefined;
    if (!this.#tab?.panes.some(({ author }) => author === slot)) {
      this.#tab = this.#tabs().find(({ name }) => name === slot);
    }
    this.#report(this.#planning.ask(slot, question).then(() => ""));
  }

  /** Shows how background work ended: here, or as a note if the board has closed by then. */
  #report(work: Promise<string>): void {
    void work.catch(explain).then((message) => {
      this.#message = message;
      if (!this.#closed.aborted) this.#frame.redraw();
      else if (message !== "") this.#host.note(message);
    });
  }
}

function scrollStep(key: string, page: number): number | undefined {
  const steps: [keys: string[], rows: number][] = [
    [["up", "k"], -1],
    [["down", "j"], 1],
    [["pageUp", "ctrl+u"], -page],
    [["pageDown", "ctrl+d", " "], page],
    [["home", "g"], -Number.MAX_SAFE_INTEGER],
    [["end", "G"], Number.MAX_SAFE_INTEGER],
  ];
  return steps.find(([keys]) => keys.includes(key))?.[1];
}
