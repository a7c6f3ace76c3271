import { KeyRound, X } from "lucide-preact";
import type { JSX } from "preact";
import type { Input } from "../../change/input.ts";
import { CitedCodePanel } from "../diff/cited-code.tsx";
import { Overview } from "../diff/overview.tsx";
import { DiffPane } from "../diff/pane.tsx";
import { EmptyState } from "../rail/parts.tsx";
import { Rail } from "../rail/rail.tsx";
import { railWidth } from "../rail/resizer.tsx";
import { token } from "../state/api.ts";
import { hasPainted } from "../state/deferred.ts";
import { offline } from "../state/jobs.ts";
import { dialog, isNarrow, railOpen, treeOpen } from "../state/layout.ts";
import { notice } from "../state/notice.ts";
import { citedCode } from "../state/reveal.ts";
import { input, viewModel } from "../state/session.ts";
import { Literal } from "../text/markdown.tsx";
import { IconButton } from "../widgets/icon-button.tsx";
import { Dialog, KeyTable } from "./dialog.tsx";
import { SourceChooser } from "./source-chooser.tsx";
import { TopBar } from "./top-bar.tsx";
import { FileTree } from "./tree.tsx";

export function App(): JSX.Element {
  if (token === "") return <Locked />;
  const shown = input.value;
  return (
    <>
      <TopBar />
      <Banner />
      {shown && shown.files.length > 0 ? <Panes key={shown.id} /> : <Welcome empty={shown} />}
      {dialog.value === "source" && (
        <Dialog title="Open a source">
          <SourceChooser />
        </Dialog>
      )}
      {dialog.value === "keys" && (
        <Dialog title="Keys">
          <KeyTable />
        </Dialog>
      )}
    </>
  );
}

function Panes(): JSX.Element {
  return (
    <div class="panes">
      {treeOpen.value && (
        <nav class="column tree" aria-label="Files">
          {hasPainted.value && <FileTree />}
        </nav>
      )}
      {treeOpen.value && isNarrow.value && (
        <div class="scrim" onClick={() => (treeOpen.value = false)} />
      )}
      <div class="column diff-column">
        {citedCode.value && <CitedCodePanel cited={citedCode.value} />}
        <DiffPane />
        <Toast />
      </div>
      {railOpen.value && (
        <aside
          class="column rail"
          aria-label="Tutor"
          style={{ "--rail-width": `${railWidth.value}px` }}
        >
          {hasPainted.value && <Rail />}
        </aside>
      )}
    </div>
  );
}

/** `empty` is a source in which nothing has changed. */
function Welcome({ empty }: { empty?: Input }): JSX.Element {
  return (
    <main class="welcome">
      {empty ? <Overview input={empty} /> : <h1>What would you like to understand?</h1>}
      <SourceChooser />
      <Toast />
    </main>
  );
}

function Locked(): JSX.Element {
  return (
    <main class="welcome">
      <EmptyState
        icon={KeyRound}
        title="This link has been used, or has expired"
        text="Open the URL that the tutor printed. It works for as long as the tutor runs."
      />
    </main>
  );
}

function Banner(): JSX.Element {
  const lasting = offline.value ?? viewModel.value.warning;
  return <div role="alert">{lasting && <p class="warning banner">{lasting}</p>}</div>;
}

function Toast(): JSX.Element {
  const { text, isError, undo } = notice.value ?? {};
  return (
    <div class="toasts" role="status">
      {text !== undefined && text !== offline.value && (
        <p class={isError ? "inline toast error" : "inline toast"}>
          <Literal text={text} />
          {undo && (
            <button class="button" onClick={undo}>
              Undo
            </button>
          )}
          <IconButton icon={X} label="Dismiss" onClick={() => (notice.value = undefined)} />
        </p>
      )}
    </div>
  );
}
