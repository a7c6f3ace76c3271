import { setImmediate as nextTurn, setTimeout as sleep } from "node:timers/promises";
import type { Host } from "@pugi/host/contract/host";
import type { Ui } from "@pugi/host/contract/host";
import type { Outcome } from "@pugi/host/contract/plugin";
import type { Frame, Screen } from "@pugi/toolkit/terminal/screen";
import { CLOSE_ACTIONS } from "./actions/command-line.ts";
import { dispatch } from "./actions/input.ts";
import type { PendingDiff } from "./changes/open.ts";
import { divide, drawScreen } from "./draw/screen.ts";
import { readOptions, type ViewerOptions } from "./options.ts";
import type { Project } from "./project.ts";
import { type CloseAction, finish } from "./review/finish.ts";
import { Review } from "./review/review.ts";
import { Viewer } from "./viewer/viewer.ts";

/** A diff that is ready by then appears without an empty screen before it. */
const FIRST_FRAME_WAIT_MS = 150;

/** Shows the changes until the user closes them, then marks and sends as they asked. */
export async function runViewer(
  project: Project,
  opening: PendingDiff,
  host: Host,
  show: NonNullable<Ui["show"]>,
): Promise<Outcome> {
  const review = new Review(project, host, opening);
  const options = await readOptions(host, project.root);
  await Promise.race([opening.first, sleep(FIRST_FRAME_WAIT_MS, undefined, { ref: false })]);
  const ending = await show<CloseAction>((frame) => createScreen(review, frame, options)).finally(
    () => review.commentState.close(),
  );
  return finish(review, ending);
}

function createScreen(review: Review, frame: Frame<CloseAction>, options: ViewerOptions): Screen {
  const viewer = new Viewer(review, frame, options);
  let failure: unknown;
  let notesChanged = false;
  let warned = 0;

  /** Reading the notes again would move the rows under an editor or a selection. */
  function catchUp(): Promise<void> | void {
    if (!notesChanged || review.isLoading || viewer.editor || viewer.selectionStart) {
      return undefined;
    }
    notesChanged = false;
    return review.commentState.read();
  }

  /** The highlighter takes longer to load than the first frame takes to draw. */
  async function finishLoading(): Promise<void> {
    await review.loaded;
    await nextTurn();
    if (frame.theme === "plain") return;
    viewer.highlight = (await import("./paint/syntax.ts")).highlight;
  }

  review.onChange = () => frame.redraw();
  finishLoading()
    .catch((error: unknown) => (failure = error))
    .then(review.onChange, () => {});
  review.commentState.watch(() => {
    notesChanged = true;
    viewer.run(catchUp);
  });

  return {
    render(size) {
      if (failure) throw failure;
      if (review.warnings.length > warned) {
        viewer.message = { text: review.warnings.at(-1) ?? "", isError: true };
        warned = review.warnings.length;
      }
      viewer.update(divide(size).pane);
      return viewer.modal?.render(size) ?? drawScreen(viewer, size);
    },
    handle(input) {
      if (input.type === "key" && input.key === "ctrl+c") return frame.close(CLOSE_ACTIONS["q!"]);
      viewer.run(() => dispatch(viewer, input));
      viewer.run(catchUp);
    },
  };
}
