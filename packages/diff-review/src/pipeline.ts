import type { Host } from "@pugi/host/contract/host";
import type { Outcome } from "@pugi/host/contract/plugin";
import { openProject } from "./project.ts";
import { openScope, startReading } from "./scopes/open.ts";
import { parseScope } from "./scopes/scope.ts";

export interface ReviewRequest {
  /** A scope and paths. */
  words: string[];
  format: string;
  /** SARIF files whose findings are shown. */
  reports: string[];
}

/** Finds the changes of a scope, shows them, and acts on how the user closed the viewer. */
export async function reviewChanges(
  { words, format, reports }: ReviewRequest,
  host: Host,
): Promise<Outcome> {
  const closed = new AbortController();
  const project = await openProject({
    ...host,
    signal: AbortSignal.any([host.signal, closed.signal]),
  });
  const scope = await parseScope(project, words);
  const source = await openScope(project, scope);

  const show = host.ui?.show?.bind(host.ui);
  if (!show || format !== "text") {
    const { report } = await import("./report.ts");
    return report(project, { scope, source, format, reports }, host);
  }

  try {
    // Git works while the viewer's code loads.
    const pending = startReading(project, scope, source);
    const { runViewer } = await import("./run-viewer.ts");
    const outcome = await runViewer(project, pending, host, show, reports);
    if (host.resident) await (await import("./status.ts")).refreshStatus(project, host);
    return outcome;
  } finally {
    closed.abort();
  }
}
