import { setImmediate as nextTurn } from "node:timers/promises";
import type { Screen, Ui } from "@pugi/host/contract/ui";
import { divide, drawScreen } from "../draw/screen.ts";
import type { Options } from "../options.ts";
import { ENDINGS } from "./commands.ts";
import { dispatch } from "./input.ts";
import type { Review } from "./review.ts";
import { type Ending, Viewer } from "./viewer.ts";

/** Shows the review until the user closes it. Every draft has been written when it settles. */
export async function showViewer(
  show: NonNullable<Ui["show"]>,
  review: Review,
  options: Options,
): Promise<Ending> {
  let stopWatching: (() => void) | undefined;
  try {
    return await show<Ending>((frame) => {
      const viewer = new Viewer(review, frame, options);
      const screen = createScreen(viewer);
      stopWatching = screen.stop;
      return screen;
    });
  } finally {
    stopWatching?.();
    await review.board.flush();
  }
}

function createScreen(viewer: Viewer): Screen & { stop: () => void } {
  const { review, frame } = viewer;
  let failure: unknown;
  let notesChanged = false;
  let warned = 0;

  /** Reading the notes again would move the rows under an editor or a selection. */
  function catchUp(): Promise<void> | void {
    if (!notesChanged || review.isLoading || viewer.editor || viewer.selectionStart) {
      return undefined;
    }
    notesChanged = false;
    return review.board.read();
  }

  /** The highlighter takes longer to load than the first frame takes to draw. */
  async function finishLoading(): Promise<void> {
    await review.loaded;
    await nextTurn();
    if (frame.theme !== "plain") viewer.highlight = (await import("../draw/syntax.ts")).highlight;
  }

  review.onChange = () => frame.redraw();
  finishLoading()
    .catch((error: unknown) => (failure = error))
    .then(review.onChange, () => {});
  const stop = review.board.watch(() => {
    notesChanged = true;
    viewer.run(catchUp);
  });

  return {
    stop,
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
      if (input.type === "key" && input.key === "ctrl+c") return frame.close(ENDINGS["q!"]);
      viewer.run(() => dispatch(viewer, input));
      viewer.run(catchUp);
    },
  };
}
