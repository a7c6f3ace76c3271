import { useSignal } from "@preact/signals";
import { messageOf } from "@pugi/toolkit/errors";
import { printableLine } from "@pugi/toolkit/text/printable";
import { FilePen, GitCommitHorizontal, Layers } from "lucide-preact";
import type { JSX } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { HistoryPanel } from "../rail/history.tsx";
import { call, useReply } from "../state/api.ts";
import { dialog, focusSoon } from "../state/layout.ts";
import { report } from "../state/notice.ts";
import { isOpening, openSource, project, show } from "../state/session.ts";
import { Literal } from "../text/markdown.tsx";
import { SegmentedControl } from "../widgets/segmented-control.tsx";
import { PasteForm } from "./paste-form.tsx";

type Kind = "git" | "paste" | "history";

export function SourceChooser(): JSX.Element {
  const kind = useSignal<Kind>("git");
  const failure = useSignal<string>();
  const isShown = useRef(true);
  useLayoutEffect(() => () => void (isShown.current = false), []);

  async function open(opening: Promise<boolean>): Promise<void> {
    failure.value = undefined;
    try {
      if (!(await opening)) return;
      if (isShown.current) dialog.value = undefined;
      focusSoon("diff");
    } catch (error) {
      if (isShown.current) failure.value = messageOf(error);
      else report(error);
    }
  }

  return (
    <div class="stack chooser">
      <SegmentedControl
        label="Kind of source"
        choices={[
          ["git", "Git or GitHub"],
          ["paste", "Paste"],
          ["history", "History"],
        ]}
        value={kind.value}
        onChange={(chosen) => (kind.value = chosen)}
      />
      {kind.value === "git" && <GitSources onChoose={(source) => void open(openSource(source))} />}
      {kind.value === "paste" && <PasteForm onOpening={(opening) => void open(opening)} />}
      {kind.value === "history" && <HistoryPanel onChoose={(id) => void open(show(id))} />}
      <div role="status">
        {isOpening.value && <p class="inline activity">Reading the change</p>}
        {failure.value && (
          <p class="error">
            <Literal text={failure.value} />
          </p>
        )}
      </div>
    </div>
  );
}

function GitSources({ onChoose }: { onChoose: (source: string) => void }): JSX.Element {
  const typed = useSignal("");
  const commits = useReply(() => call("commits", {}));
  return (
    <>
      <form
        class="inline"
        onSubmit={(event) => {
          event.preventDefault();
          onChoose(typed.value);
        }}
      >
        <input
          class="field"
          aria-label="Source"
          placeholder="A pull request URL, a commit, or FROM...TO"
          autofocus
          required
          onInput={({ currentTarget }) => (typed.value = currentTarget.value)}
        />
        <button class="button primary">Open</button>
      </form>
      {project.value.hasRepository && (
        <div class="list">
          <button onClick={() => onChoose("worktree")}>
            <FilePen /> <span class="clipped">Uncommitted changes</span> <code>worktree</code>
          </button>
          <button onClick={() => onChoose("staged")}>
            <Layers /> <span class="clipped">Staged changes</span> <code>staged</code>
          </button>
          {commits?.map(({ id, subject }) => (
            <button key={id} onClick={() => onChoose(id)}>
              <GitCommitHorizontal /> <span class="clipped">{printableLine(subject)}</span>{" "}
              <code>{id}</code>
            </button>
          ))}
        </div>
      )}
    </>
  );
}
