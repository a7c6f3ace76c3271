import { setTimeout as sleep } from "node:timers/promises";
import type { Host } from "@pugi/host/contract/host";
import type { Outcome } from "@pugi/host/contract/plugin";
import type { Ui } from "@pugi/toolkit/terminal/screen";
import type { Opening } from "../changes/open.ts";
import { readOptions } from "../options.ts";
import type { Workspace } from "../workspace.ts";
import { finish } from "./finish.ts";
import { Review } from "./review.ts";
import { createScreen } from "./screen.ts";
import type { Ending } from "./viewer.ts";

/** A diff that is ready by then appears without an empty screen before it. */
const PATIENCE_MS = 150;

/** Shows the changes until the user closes them, then marks and sends as they asked. */
export async function runViewer(
  workspace: Workspace,
  opening: Opening,
  host: Host,
  show: NonNullable<Ui["show"]>,
): Promise<Outcome> {
  const review = new Review(workspace, host, opening);
  const options = await readOptions(host, workspace.root);
  await Promise.race([opening.first, sleep(PATIENCE_MS, undefined, { ref: false })]);
  const ending = await show<Ending>((frame) => createScreen(review, frame, options)).finally(() =>
    review.board.close(),
  );
  return finish(review, ending);
}
