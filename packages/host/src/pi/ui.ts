import { pickerScreen } from "@pugi/toolkit/terminal/picker";
import type { Choice, Frame, Screen } from "@pugi/toolkit/terminal/screen";
import { printable, printableLine } from "@pugi/toolkit/text/printable";
import type { Ui } from "../contract/host.ts";
import { draw, type Placement } from "./draw.ts";
import type { Call } from "./session.ts";

export function piUi(call: Call): Ui {
  const show: Ui["show"] = (open) => dialog(call, "everything", open);
  return {
    select: (title, choices) => select(call, title, choices),
    show: call.session.context.mode === "tui" ? show : undefined,
  };
}

function select<Value>(
  call: Call,
  title: string,
  choices: Choice<Value>[],
): Promise<Value | undefined> {
  if (call.session.context.mode !== "tui") return askClient(call, title, choices);
  // Under a full screen, a question in the editor's place would be invisible.
  const placement = call.dialogs > 0 ? "everything" : "editor";
  return dialog(call, placement, (frame) => pickerScreen(title, choices, frame));
}

async function dialog<Result>(
  call: Call,
  placement: Placement,
  open: (frame: Frame<Result>) => Screen,
): Promise<Result> {
  call.dialogs++;
  try {
    await call.beforeDialog?.();
    return await draw(call, placement, open);
  } finally {
    call.dialogs--;
  }
}

/** An RPC client answers with the text of a row, so equal rows are numbered. */
async function askClient<Value>(
  { session, signal }: Call,
  title: string,
  choices: Choice<Value>[],
): Promise<Value | undefined> {
  const plain = choices.map(({ label, detail }) => {
    return printableLine(detail ? `${label}  ${detail}` : label);
  });
  const areDistinct = new Set(plain).size === plain.length;
  const rows = areDistinct ? plain : plain.map((row, index) => `${index + 1}. ${row}`);
  const answer = await session.context.ui.select(printable(title), rows, { signal });
  return choices[rows.findIndex((row) => row === answer)]?.value;
}
