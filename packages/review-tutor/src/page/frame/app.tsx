import { X } from "lucide-preact";
import type { JSX } from "preact";
import { DiffPane } from "../diff/pane.tsx";
import { Rail } from "../rail/rail.tsx";
import { railWidth } from "../rail/resizer.tsx";
import { offline } from "../state/jobs.ts";
import { hasPainted } from "../state/later.ts";
import { dialog, railOpen, treeOpen } from "../state/layout.ts";
import { problem } from "../state/problem.ts";
import { input, study } from "../state/session.ts";
import { Dialog } from "./dialog.tsx";
import { IconButton } from "./icon-button.tsx";
import { KeyTable } from "./key-table.tsx";
import { SourceChooser } from "./source-chooser.tsx";
import { TopBar } from "./top-bar.tsx";
import { FileTree } from "./tree.tsx";

export function App(): JSX.Element {
  const id = input.value?.id;
  return (
    <>
      <TopBar />
      <Notices />
      {id === undefined ? (
        <main class="welcome">
          <h1>What would you like to understand?</h1>
          <SourceChooser />
        </main>
      ) : (
        <div class="panes" key={id}>
          {treeOpen.value && (
            <nav class="tree" aria-label="Files">
              {hasPainted.value && <FileTree />}
            </nav>
          )}
          <DiffPane />
          {railOpen.value && (
            <aside
              class="rail"
              aria-label="Tutor"
              style={{ "--rail-width": `${railWidth.value}px` }}
            >
              {hasPainted.value && <Rail />}
            </aside>
          )}
        </div>
      )}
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

function Notices(): JSX.Element {
  const lasting = offline.value ?? study.value.warning;
  return (
    <div role="alert">
      {lasting && <p class="warning banner">{lasting}</p>}
      {problem.value && problem.value !== lasting && (
        <p class="error toast">
          <span>{problem.value}</span>
          <IconButton icon={X} label="Dismiss" onClick={() => (problem.value = undefined)} />
        </p>
      )}
    </div>
  );
}
