import { setImmediate as nextTurn } from "node:timers/promises";
import type { Frame, Screen } from "@pugi/toolkit/terminal/screen";
import { divide, drawScreen } from "../draw/screen.ts";
import type { Highlight } from "../draw/syntax.ts";
import type { Options } from "../options.ts";
import { ENDINGS } from "./commands.ts";
import { dispatch } from "./input.ts";
import type { Review } from "./review.ts";
import { type Ending, Viewer } from "./viewer.ts";

/** Once loaded, it colours the first frame of each later viewer, which then is drawn only once. */
let loadedHighlight: Highlight | undefined;

export function createScreen(review: Review, frame: Frame<Ending>, options: Options): Screen {
  const viewer = new Viewer(review, frame, options);
  viewer.highlight = loadedHighlight;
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
    if (frame.theme === "plain") return;
    loadedHighlight = (await import("../draw/syntax.ts")).highlight;
    viewer.highlight = loadedHighlight;
  }

  review.onChange = () => frame.redraw();
  finishLoading()
    .catch((error: unknown) => (failure = error))
    .then(review.onChange, () => {});
  review.board.watch(() => {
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
      if (input.type === "key" && input.key === "ctrl+c") return frame.close(ENDINGS["q!"]);
      viewer.run(() => dispatch(viewer, input));
      viewer.run(catchUp);
    },
  };
}
