import { setTimeout as sleep } from "node:timers/promises";
import type { Host } from "@pugi/host/contract/host";
import type { Args, Outcome } from "@pugi/host/contract/plugin";
import { openScope, startReading } from "./changes/open.ts";
import { parseScope } from "./changes/scope.ts";
import { openWorkspace } from "./workspace.ts";

/** A diff that is ready by then appears without an empty screen before it. */
const PATIENCE_MS = 150;

/** Finds the changes of a scope, shows them, and acts on how the user closed the viewer. */
export async function reviewChanges({ operands, format }: Args, host: Host): Promise<Outcome> {
  const scope = parseScope(operands);
  const closed = new AbortController();
  const workspace = await openWorkspace({
    ...host,
    signal: AbortSignal.any([host.signal, closed.signal]),
  });
  const source = await openScope(workspace, scope);

  const show = host.ui?.show?.bind(host.ui);
  if (!show || format !== "text") {
    const { report } = await import("./report.ts");
    return report(workspace, source, format, host);
  }

  try {
    // Git works while the viewer's code loads.
    const opening = startReading(scope, source);
    const [{ Review }, { showViewer }, { readOptions }, { finish }] = await Promise.all([
      import("./viewer/review.ts"),
      import("./viewer/show.ts"),
      import("./options.ts"),
      import("./finish.ts"),
    ]);
    const review = new Review(workspace, host, opening);
    const options = await readOptions(host, workspace.root);
    await Promise.race([opening.first, sleep(PATIENCE_MS, undefined, { ref: false })]);
    return await finish(review, await showViewer(show, review, options), host);
  } finally {
    closed.abort();
  }
}
