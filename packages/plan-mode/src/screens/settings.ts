import type { Host } from "@pugi/host/contract/host";
import type { Model } from "@pugi/host/contract/runner";
import { explain } from "@pugi/toolkit/errors";
import { ListCursor } from "@pugi/toolkit/terminal/list";
import { fit, wrapWords } from "@pugi/toolkit/terminal/row";
import type { Choice, Frame, Screen } from "@pugi/toolkit/terminal/screen";
import { palette } from "@pugi/toolkit/terminal/style";
import { printableLine } from "@pugi/toolkit/text/printable";
import { modelDetail } from "../planners/choices.ts";
import { findRunner, ownRunnerName, runnerNames } from "../planners/runners.ts";
import { type PlannerChoice, SLOTS } from "../runs/events.ts";
import { drawPage, keyOf, keyRows, Menu, titleRow } from "./page.ts";

export interface SettingsView {
  task: string;
  initial: PlannerChoice[];
  host: Host;
  signal: AbortSignal;
}

interface Setting {
  name: string;
  current: string;
  options: Choice<() => void>[];
}

const KEYS = ["↑↓ move", "←→ change", "space list", "enter continue", "esc cancel"];

const modelName = ({ runner, model }: PlannerChoice) => `${runner}:${model}`;

/** It opens at once. Each harness's models join the choices when that harness has answered. */
export function settingsScreen(
  { task, initial, host, signal }: SettingsView,
  frame: Frame<PlannerChoice[] | undefined>,
): Screen {
  const runners = runnerNames(host);
  /** A runner's models, or why it has none. */
  const found = new Map<string, Model[] | string>();
  const picked: (PlannerChoice | undefined)[] = [...initial];
  let plannerCount = Math.max(1, initial.length);
  const cursor = new ListCursor(0);
  const menu = new Menu();

  // Starting the harnesses at once would hold up the first frame.
  setImmediate(() => {
    for (const runner of runners) {
      void findRunner(runner, host)
        .then((each) => each.models(signal))
        .catch(explain)
        .then((answer) => {
          found.set(runner, answer);
          if (!signal.aborted) frame.redraw();
        });
    }
  });

  function available(): (PlannerChoice & Model)[] {
    return runners.flatMap((runner) => {
      const models = found.get(runner);
      return Array.isArray(models)
        ? models.map((each) => ({ ...each, runner, model: each.id }))
        : [];
    });
  }

  /** What was picked, unless it has turned out to be gone. B defaults to A's next model. */
  function planner(index: number): PlannerChoice | undefined {
    const choice = picked[index];
    const all = available();
    const isPending = choice && runners.includes(choice.runner) && !found.has(choice.runner);
    if (choice && (isPending || all.some((each) => modelName(each) === modelName(choice)))) {
      return choice;
    }
    const first = index > 0 ? planner(0) : undefined;
    const models = all.filter(({ runner }) => runner === (first?.runner ?? defaultRunner()));
    const fallback = models.find(({ model }) => model !== first?.model) ?? models[0];
    return fallback && { runner: fallback.runner, model: fallback.model };
  }

  /** Never whichever answers first: the task goes to another vendor only by the user's choice. */
  function defaultRunner(): string | undefined {
    return ownRunnerName(host) ?? runners.find((runner) => typeof found.get(runner) !== "string");
  }

  function plannerSettings(index: number): Setting[] {
    const choice = planner(index);
    const current = choice ? modelName(choice) : "none yet";
    const models = available().map((each) => ({
      label: modelName(each),
      detail: modelDetail(each),
      value: () => (picked[index] = { runner: each.runner, model: each.model }),
    }));
    const levels = available().find((each) => modelName(each) === current)?.efforts ?? [];
    const efforts = [undefined, ...levels].map((effort) => ({
      label: effort ?? "default",
      value: () => (picked[index] = choice && { ...choice, effort }),
    }));
    return [
      { name: `${SLOTS[index]} model`, current, options: models },
      { name: `${SLOTS[index]} effort`, current: choice?.effort ?? "default", options: efforts },
    ];
  }

  const indexes = () => [0, 1].slice(0, plannerCount);

  function settings(): Setting[] {
    const options = ["one", "two, for a second opinion"].map((label, index) => {
      return { label, value: () => (plannerCount = index + 1) };
    });
    const current = options[plannerCount - 1]?.label ?? "";
    const all = [{ name: "Planners", current, options }, ...indexes().flatMap(plannerSettings)];
    cursor.count = all.length;
    return all;
  }

  return {
    render(size) {
      if (menu.screen) return menu.screen.render(size);
      const colors = palette(frame.theme);
      const rows = settings().map(({ name, current, options }, index) => {
        const value = printableLine(current);
        if (index !== cursor.index) return `  ${name.padEnd(10)}  ${value}`;
        const arrows = options.length > 1 ? `‹ ${value} ›` : `  ${value}`;
        return colors.selected(
          fit(`${colors.accent("›")} ${name.padEnd(10)}${arrows}`, size.width),
        );
      });
      const notes = runners.flatMap((runner) => {
        const answer = found.get(runner) ?? "looking for models…";
        if (Array.isArray(answer)) return [];
        const lines = wrapWords(printableLine(`${runner}: ${answer}`), Math.max(1, size.width - 2));
        return lines.map((line) => `  ${colors.muted(line)}`);
      });
      const top = [titleRow("Settings", task, colors), ""];
      const bottom = keyRows(KEYS, size.width, colors);
      return drawPage({ top, body: () => [...rows, "", ...notes], bottom }, size);
    },

    handle(input) {
      if (menu.screen) return menu.screen.handle(input);
      const key = keyOf(input);
      const { name = "", current, options = [] } = settings()[cursor.index] ?? {};
      const step = { left: -1, h: -1, right: 1, l: 1 }[key ?? ""];
      if (key === "escape" || key === "ctrl+c") {
        frame.close(undefined);
      } else if (key === "enter") {
        const planners = indexes().flatMap((index) => planner(index) ?? []);
        if (planners.length === plannerCount) frame.close(planners);
      } else if (key === " ") {
        menu.open(name, options, frame);
      } else if (step) {
        const index = options.findIndex(({ label }) => label === current);
        options.at((index + step) % options.length)?.value();
      } else {
        cursor.handle(input);
      }
    },
  };
}
