import { setImmediate as nextTurn, setTimeout as sleep } from "node:timers/promises";
import type { Host, Ui } from "@pugi/host/contract/host";
import type { Outcome } from "@pugi/host/contract/plugin";
import type { Frame, Screen } from "@pugi/toolkit/terminal/screen";
import { CLOSE_ACTIONS } from "./actions/command-line.ts";
import { handleInput } from "./actions/input.ts";
import { countFrame, divide, drawScreen } from "./draw/screen.ts";
import { readOptions, type ViewerOptions } from "./options.ts";
import type { Project } from "./project.ts";
import { type CloseAction, finish } from "./review/finish.ts";
import { Review } from "./review/review.ts";
import type { PendingDiff } from "./scopes/open.ts";
import { Viewer } from "./viewer/viewer.ts";

/** A diff that is ready by then appears without an empty screen before it. */
const FIRST_FRAME_WAIT_MS = 150;
const MIN_PAUSE_MS = 500;
/** Following edits takes at most a tenth of the time, however large the project is. */
const PAUSE_PER_COMPARISON = 10;

/** Shows the changes until the user closes them, then marks and sends as they asked. */
export async function runViewer(
  project: Project,
  pending: PendingDiff,
  host: Host,
  show: NonNullable<Ui["show"]>,
  reports: string[],
): Promise<Outcome> {
  const review = new Review(project, host, pending, reports);
  // A report that cannot be read is an error of the command line, so no screen opens.
  if (reports.length > 0) await review.readFindings();
  const options = await readOptions(host, project.root);
  await Promise.race([pending.first, sleep(FIRST_FRAME_WAIT_MS, undefined, { ref: false })]);
  const closed = new AbortController();
  const ending = await show<CloseAction>((frame) =>
    createScreen(review, frame, options, closed.signal),
  ).finally(() => {
    closed.abort();
    return review.commentState.close();
  });
  return finish(review, ending);
}

function createScreen(
  review: Review,
  frame: Frame<CloseAction>,
  options: ViewerOptions,
  closed: AbortSignal,
): Screen {
  const viewer = new Viewer(review, frame, options);
  let failure: unknown;
  let warned = 0;
  /** What has changed on disk and is not on screen yet. */
  const due: { notes?: () => Promise<void>; files?: () => Promise<void> } = {};

  /** Rows must not move under an editor, a selection or a question. */
  function catchUp(): Promise<void> | void {
    if (review.isLoading || viewer.editor || viewer.selectionStart || viewer.prompt) {
      return undefined;
    }
    const steps = [due.files, due.notes].filter((step) => step !== undefined);
    due.files = due.notes = undefined;
    return steps.length === 0 ? undefined : inOrder(steps);
  }

  /** A recursive watch would cost one for each folder, so the files are compared now and then. */
  async function followEdits(): Promise<void> {
    for (let pause = MIN_PAUSE_MS; ;) {
      await sleep(pause, undefined, { signal: closed });
      const start = performance.now();
      // A file may be half written. A fault that lasts is reported by `r`.
      due.files = await review.findUpdate().catch(() => undefined);
      pause = Math.max(MIN_PAUSE_MS, (performance.now() - start) * PAUSE_PER_COMPARISON);
      if (!closed.aborted) viewer.run(catchUp);
    }
  }

  /** The first frame waits neither for changed words to be found nor for the highlighter to load. */
  async function finishLoading(): Promise<void> {
    await review.loaded;
    await nextTurn();
    viewer.marksWords = true;
    if (frame.theme === "plain") return;
    viewer.highlight = (await import("./paint/syntax.ts")).highlight;
  }

  review.onChange = () => frame.redraw();
  finishLoading()
    .catch((error: unknown) => (failure = error))
    .then(review.onChange, () => {});
  // It ends by the abort of its pause.
  review.loaded.then(followEdits).catch(() => {});
  review.commentState.watch(() => {
    due.notes = () => review.commentState.read();
    viewer.run(catchUp);
  });

  return {
    render(size) {
      if (failure) throw failure;
      if (review.warnings.size > warned) {
        viewer.message = { text: [...review.warnings].at(-1) ?? "", isError: true };
        warned = review.warnings.size;
      }
      viewer.size = size;
      viewer.update(divide(size).pane);
      return viewer.modal?.render(size) ?? drawScreen(viewer, size);
    },
    handle(input) {
      if (input.type === "key" && input.key === "ctrl+c") return frame.close(CLOSE_ACTIONS["q!"]);
      // A frame that the user acts on has been seen, even one that was drawn while loading.
      if (review.isLoading) countFrame(viewer);
      viewer.run(() => handleInput(viewer, input));
      viewer.run(catchUp);
    },
  };
}

async function inOrder(steps: (() => Promise<void>)[]): Promise<void> {
  for (const step of steps) await step();
}
