import { UserError } from "@pugi/toolkit/errors";
import { count } from "@pugi/toolkit/text/format";
import { sentText } from "../comments/outcome.ts";
import { exists } from "../project.ts";
import type { CloseAction } from "../review/finish.ts";
import { isScopeName, parseScope, type Scope } from "../scopes/scope.ts";
import type { Viewer } from "../viewer/viewer.ts";
import { toLine } from "./navigation.ts";

export const CLOSE_ACTIONS = {
  "q!": { marks: false, sends: false },
  q: { marks: true, sends: false },
  wq: { marks: true, sends: true },
  x: { marks: true, sends: true },
} satisfies Record<string, CloseAction>;

/** What is typed after a colon. */
export async function runCommandLine(viewer: Viewer, line: string): Promise<void> {
  const words = line.trim().split(/\s+/);
  const [name = ""] = words;
  const { project } = viewer.review;
  const [, ending] = Object.entries(CLOSE_ACTIONS).find(([known]) => known === name) ?? [];
  if (ending) viewer.frame.close(ending);
  else if (name === "w") await send(viewer);
  else if (name === "noh") viewer.search = undefined;
  else if (/^\d+$/.test(name)) toLine(viewer, Number(name));
  else if (isScopeName(name) || name.includes("..") || (name !== "" && exists(project.cwd, name))) {
    await showScope(viewer, await parseScope(project, words));
  } else if (name !== "") {
    throw new UserError(
      `There is no command :${name}.`,
      "Try w, wq, q, q!, a scope, a path or a line number.",
    );
  }
}

export async function showScope(viewer: Viewer, scope: Scope): Promise<void> {
  viewer.say("Reading the changes…");
  await viewer.review.show(scope);
  viewer.message = undefined;
}

async function send(viewer: Viewer): Promise<void> {
  const { review } = viewer;
  const sending = await review.send();
  await review.commentState.read();
  viewer.say(
    sending.count > 0 && sending.route === "print"
      ? `${count(sending.count, "comment")} will be printed when you close.`
      : sentText(sending),
  );
}
