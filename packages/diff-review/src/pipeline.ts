import type { Host } from "@pugi/host/contract/host";
import type { Args, Outcome } from "@pugi/host/contract/plugin";
import { openScope, startReading } from "./changes/open.ts";
import { parseScope } from "./changes/scope.ts";
import { openProject } from "./project.ts";

/** Finds the changes of a scope, shows them, and acts on how the user closed the viewer. */
export async function reviewChanges({ operands, format }: Args, host: Host): Promise<Outcome> {
  const scope = parseScope(operands);
  const closed = new AbortController();
  const project = await openProject({
    ...host,
    signal: AbortSignal.any([host.signal, closed.signal]),
  });
  const source = await openScope(project, scope);

  const show = host.ui?.show?.bind(host.ui);
  if (!show || format !== "text") {
    const { report } = await import("./report.ts");
    return report(project, source, format, host);
  }

  try {
    // Git works while the viewer's code loads.
    const opening = startReading(scope, source);
    const { runViewer } = await import("./run-viewer.ts");
    return await runViewer(project, opening, host, show);
  } finally {
    closed.abort();
  }
}
