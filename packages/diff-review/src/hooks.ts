import type { Prompt } from "@pugi/host/contract/hooks";
import type { Host } from "@pugi/host/contract/host";
import { explain } from "@pugi/toolkit/errors";
import { hasRun, isIdle, updateIdle } from "@pugi/toolkit/storage/idle-hooks";
import { type Checkpoint, listCheckpoints } from "./helpers/snapshot/store/log.ts";
import type { Store } from "./helpers/snapshot/store/store.ts";
import { recordingDone, recordPrompt, recordReply } from "./helpers/snapshot/turns.ts";
import { openProject, type Project } from "./project.ts";

// Most turns end with no comment to deliver, and each may be a process of its own.
const comments = () => import("./comments/hooks.ts");
const inbox = () => import("./comments/inbox.ts");

/** What a host that lives on did not wait for. */
let background = Promise.resolve();

export async function sessionStart(host: Host): Promise<void> {
  await (await import("./helpers/snapshot/session-start.ts")).recordStart(host);
  await afterRecording(host, async (project, store, { now }) => {
    const { BaselineStore } = await import("./baseline/baseline.ts");
    await new BaselineStore(store, project.folder).renew(now);
    // A line that stays on screen has to be there again after a restart.
    if (host.resident) await (await import("./status.ts")).refreshStatus(project, host);
  });
  if (host.resident && host.agent) (await inbox()).openInbox(host, host.agent);
}

export async function beforePrompt(
  prompt: Prompt,
  host: Host,
): Promise<{ context: string } | void> {
  await recordPrompt(prompt, host);
  return (await comments()).deliverWithPrompt(prompt, host);
}

export async function afterReply(
  prompt: Pick<Prompt, "id">,
  host: Host,
): Promise<{ followUp: string } | void> {
  await recordReply(prompt, host, "diff-review");
  await afterRecording(host, async (project, _, { now, before }) => {
    const isUnchanged = before?.tree === now.tree && before.manifest === now.manifest;
    // A line that stays on screen may be stale after a review in a second terminal.
    if (isUnchanged && !host.resident) return;
    await (await import("./status.ts")).showStatus(project, host, now, before);
    if (host.resident && !isUnchanged) await loadViewer();
  });
  if (await leavePromptsToRewind(prompt, host)) return undefined;
  return (await comments()).deliverAfterReply(host);
}

/** A host that lives on is idle after a turn, and a review is likely to come next. */
async function loadViewer(): Promise<void> {
  await Promise.all([
    import("./pipeline.ts"),
    import("./scopes/checkpoints.ts"),
    import("./run-viewer.ts"),
  ]);
}

/**
 * While rewind takes each prompt's checkpoint, our own hook is needed only to deliver comments.
 * Sending one wakes it, so a hook that is idle also means that there is none.
 */
async function leavePromptsToRewind(prompt: Pick<Prompt, "id">, host: Host): Promise<boolean> {
  if (host.resident || !host.session) return false;
  const hook = { plugin: "diff-review", session: host.session.id, hook: "beforePrompt" } as const;
  const isCovered = await hasRun({ ...hook, plugin: "rewind" }, prompt.id);
  if (isCovered && isIdle(hook)) return true;
  await updateIdle(hook, async () => isCovered && !(await (await comments()).hasUndelivered(host)));
  return false;
}

export async function shutdown(host: Host): Promise<void> {
  await (await inbox()).closeInbox(host);
  await recordingDone();
  await background;
}

/** Runs `work` once the session's latest checkpoint is taken, with that of its latest prompt. */
async function afterRecording(
  host: Host,
  work: (
    project: Project,
    store: Store,
    latest: { now: Checkpoint; before?: Checkpoint },
  ) => Promise<void>,
): Promise<void> {
  background = background
    .then(async () => {
      await recordingDone();
      // The hook's signal is left out, as the work may outlive the hook.
      const project = await openProject({ ...host, signal: new AbortController().signal });
      const { store, session } = project;
      const checkpoints = store ? await listCheckpoints(store, session) : [];
      const [now, before] = [
        checkpoints.at(-1),
        checkpoints.findLast(({ moment }) => moment === "before"),
      ];
      if (store && now) await work(project, store, { now, before });
    })
    .catch((error: unknown) =>
      host.note(`What is unreviewed could not be counted. ${explain(error)}`),
    );
  if (!host.resident) await background;
}
