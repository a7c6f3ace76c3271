import type { Host } from "@pugi/host/contract/host";
import { explain } from "@pugi/toolkit/errors";
import { wrapWords } from "@pugi/toolkit/terminal/row";
import type { Frame, Input, Screen, Size } from "@pugi/toolkit/terminal/screen";
import { type Palette, palette } from "@pugi/toolkit/terminal/style";
import { printable, printableLine } from "@pugi/toolkit/text/printable";
import { protectionsLabel, wideningLabel } from "../planners/protections.ts";
import { editPlan } from "../planning/edit.ts";
import type { Planning } from "../planning/planning.ts";
import type { Plan } from "../runs/run.ts";
import {
  type BoardAction,
  type BoardControls,
  type BoardExit,
  runActions,
} from "./board-actions.ts";
import { Commenting } from "./commenting.ts";
import { FooterField } from "./footer-field.ts";
import { Navigation } from "./navigation.ts";
import { drawPage, keyOf, keyRow, Menu, titleRow } from "./page.ts";
import { Tabs } from "./tabs.ts";

const CLOCK_MS = 1000;
const MAX_MESSAGE_ROWS = 5;
/** A lower screen shows the protections only while a planner works. */
const ROOMY_HEIGHT = 30;

/** The keys that the last row shows, while there is room. */
const HINTED_KEYS = "r c dd u :w i n / m D tab v l h [ E }".split(" ");

/** The screen of a run: planners at work, then their plans and what can be done with them. */
export class Board implements Screen {
  readonly #planning: Planning;
  readonly #frame: Frame<BoardExit>;
  readonly #closed: AbortSignal;
  readonly #menu = new Menu();
  readonly #tabs: Tabs;
  readonly #field = new FooterField();
  readonly #navigation: Navigation;
  readonly #commenting: Commenting;
  readonly #controls: BoardControls;
  #message = "";
  #protections = "";
  #lastKey = "";

  /** `closed` must abort when the screen is gone, however that came about. */
  constructor(planning: Planning, host: Host, frame: Frame<BoardExit>, closed: AbortSignal) {
    const tabs = new Tabs(planning);
    this.#planning = planning;
    this.#frame = frame;
    this.#closed = closed;
    this.#tabs = tabs;
    this.#controls = {
      planning,
      host,
      tabs,
      field: this.#field,
      close: (exit) => frame.close(exit),
      report: (work) => this.#report(work),
    };
    this.#navigation = new Navigation(tabs, this.#field, (message) => (this.#message = message));
    this.#commenting = new Commenting(planning, tabs, this.#field);

    const redraw = () => closed.aborted || frame.redraw();
    const clock = setInterval(() => planning.isBusy && redraw(), CLOCK_MS);
    const unlisten = planning.listen((event) => {
      if (event) tabs.follow(event);
      redraw();
    });
    closed.addEventListener("abort", () => {
      unlisten();
      clearInterval(clock);
      this.#field.close("onLeave");
    });
    // Trying the sandbox starts a process, which would hold up the first frame.
    setImmediate(() => {
      void planning.sandbox().then((sandbox) => {
        this.#protections = protectionsLabel(sandbox);
        redraw();
      });
    });
  }

  render(size: Size): string[] {
    if (this.#menu.screen) return this.#menu.screen.render(size);
    const { project, run, isBusy } = this.#planning;
    const colors = palette(this.#frame.theme);
    const widening = wideningLabel(project, run);
    const marks = { pattern: this.#navigation.pattern, commentId: this.#commenting.openId };
    this.#tabs.update(size.width, colors, marks.commentId);
    const top = [
      titleRow("Plan", run.task, colors),
      ...(isBusy || size.height >= ROOMY_HEIGHT ? [colors.muted(this.#protections)] : []),
      ...(widening ? [colors.warning(printableLine(widening))] : []),
      this.#tabs.bar(size.width, colors),
    ];
    const body = (height: number) => this.#tabs.render({ ...size, height }, colors, marks);
    return drawPage({ top, body, bottom: this.#footer(size.width, colors) }, size);
  }

  handle(input: Input): void {
    if (this.#menu.screen) return this.#menu.screen.handle(input);
    if (this.#field.isOpen) return this.#field.handle(input);
    const typed = keyOf(input) ?? "";
    const key = typed === "d" && this.#lastKey === "d" ? "dd" : typed;
    this.#lastKey = key;
    this.#message = "";
    if (this.#navigation.handle(input)) return;

    if (key === "escape" || key === "q") this.#offerToLeave();
    else if (key === "ctrl+c") this.#frame.close({ kind: this.#isOver ? "hide" : "stop" });
    else if (key === "enter" || key === "?") this.#offerAll();
    else if (key === ":") this.#openCommandLine();
    else this.#actOnKey(key);
  }

  /** Stopping such a run would only end the comparison of the work with its plan. */
  get #isOver(): boolean {
    return !this.#planning.isBusy && this.#planning.run.ended !== undefined;
  }

  #footer(width: number, colors: Palette): string[] {
    if (this.#field.isOpen) return this.#field.render(width, colors);
    const actions = [...this.#localActions(), ...runActions(this.#controls)];
    const hints = HINTED_KEYS.flatMap((key) => {
      const hint = actions.find((action) => action.key === key)?.hint;
      return hint ? `${key} ${hint}` : [];
    });
    const message = this.#message === "" ? [] : wrapWords(printable(this.#message), width);
    const keys = keyRow(hints, ["? more", "esc close"], width, colors);
    return [...message.slice(0, MAX_MESSAGE_ROWS), keys];
  }

  /** These cost nothing and can be undone, so their keys act at once. */
  #localActions(): BoardAction[] {
    const { reader } = this.#tabs.current;
    const plan = reader.item && this.#tabs.pane?.plan;
    const actions = [
      ...this.#commenting.actions(),
      ...this.#navigation.actions(),
      plan && {
        key: "E",
        hint: "editor",
        label: "Edit the plan in $EDITOR",
        run: () => this.#edit(plan),
      },
      !this.#planning.isBusy && {
        key: "o",
        label: "Open another run",
        run: () => this.#frame.close({ kind: "open" }),
      },
    ];
    return actions.filter((action) => !!action);
  }

  #actOnKey(key: string): void {
    const local = this.#localActions().find((action) => action.key === key);
    if (local) return local.run();
    const actions = runActions(this.#controls).filter((action) => action.key === key);
    const choices = actions.map(({ label, detail, run }) => ({ label, detail, value: run }));
    if (choices.length > 0) this.#menu.open("Go ahead?", choices, this.#frame);
    else if (key === ":w") this.#message = "There is no comment to send. Press c to write one.";
  }

  /** The first is harmless, so that a second Enter starts nothing. */
  #offerAll(): void {
    const choices = [...this.#localActions(), ...runActions(this.#controls)].map((action) => {
      const detail = [action.key, action.detail].filter(Boolean).join(" · ");
      return { label: action.label, detail, value: action.run };
    });
    this.#menu.open("What next?", choices, this.#frame);
  }

  #openCommandLine(): void {
    const onEnter = (command: string) => {
      if (command === "w" || command === "wq") this.#actOnKey(":w");
      else if (command === "q" || command === "q!") this.#offerToLeave();
      else if (command !== "") this.#message = `There is no command :${command}.`;
    };
    this.#field.open({ label: ":", keys: ["w send the comments", "q close"], onEnter });
  }

  #offerToLeave(): void {
    const { isBusy } = this.#planning;
    const isResident = this.#controls.host.resident !== undefined;
    const leave = (kind: "hide" | "stop") => () => this.#frame.close({ kind });
    if (this.#isOver || (!isBusy && !isResident)) return leave("hide")();

    const meanwhile = isResident ? "/plan reopens this" : "their plans are printed when done";
    const detail = isBusy ? `planners keep running; ${meanwhile}` : meanwhile;
    const choices = [
      { label: "Hide", detail, value: leave("hide") },
      { label: "Stop planning", detail: "plans and comments stay saved", value: leave("stop") },
      { label: "Back", value: () => {} },
    ];
    this.#menu.open("Leave the plans?", choices, this.#frame);
  }

  #edit(plan: Plan): void {
    const { item } = this.#tabs.current.reader;
    const line = (item?.lines ?? item?.removedLines)?.start;
    const edit = async (path: string) => {
      const { runEditor } = await import("@pugi/toolkit/terminal/editor");
      await this.#frame.suspend(() => runEditor(path, { line }));
    };
    this.#report(editPlan(this.#planning, plan, edit));
  }

  /** Shows how background work ended: here, or as a note if the board has closed by then. */
  #report(work: Promise<string | void>): void {
    void work.catch(explain).then((message) => {
      if (!message) return;
      this.#message = message;
      if (this.#closed.aborted) this.#controls.host.note(message);
      else this.#frame.redraw();
    });
  }
}
