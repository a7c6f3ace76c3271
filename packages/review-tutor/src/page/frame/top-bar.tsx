import { printableLine } from "@pugi/toolkit/text/printable";
import {
  ChevronDown,
  Download,
  GraduationCap,
  Keyboard,
  Moon,
  PanelLeft,
  Power,
  RefreshCw,
  Sun,
} from "lucide-preact";
import type { JSX } from "preact";
import { download } from "../export/download.tsx";
import { post } from "../state/api.ts";
import { dialog, isNarrow, layout, railOpen, theme, treeOpen } from "../state/layout.ts";
import { runAndReport } from "../state/notice.ts";
import {
  files,
  input,
  isOpening,
  openSource,
  prefer,
  project,
  viewModel,
} from "../state/session.ts";
import { IconButton } from "../widgets/icon-button.tsx";
import { dateOf } from "../widgets/labels.tsx";
import { SegmentedControl } from "../widgets/segmented-control.tsx";
import { FindField } from "./find-field.tsx";

export function TopBar(): JSX.Element {
  const isDark = theme.value === "dark";
  const hasFiles = files.value.length > 0;
  return (
    <header class="inline top-bar">
      {hasFiles && (
        <IconButton
          icon={PanelLeft}
          label="Files"
          pressed={treeOpen.value}
          onClick={() => (treeOpen.value = !treeOpen.value)}
        />
      )}
      {input.value ? (
        <SourceControls title={input.value.title} source={input.value.source} />
      ) : (
        <span class="inline brand">
          <GraduationCap /> Review tutor <span class="muted">{project.value.name}</span>
        </span>
      )}
      <span class="spacer" />
      {hasFiles && <ReadingControls />}
      <IconButton
        icon={isDark ? Sun : Moon}
        label={isDark ? "Light theme" : "Dark theme"}
        onClick={() => prefer({ theme: isDark ? "light" : "dark" })}
      />
      <IconButton
        icon={Keyboard}
        label="Keys"
        class="roomy"
        onClick={() => (dialog.value = "keys")}
      />
      <IconButton icon={Power} label="Stop the server" onClick={stopServer} />
      {hasFiles && (
        <button
          class="button"
          aria-pressed={railOpen.value}
          onClick={() => (railOpen.value = !railOpen.value)}
        >
          <GraduationCap /> Tutor
        </button>
      )}
    </header>
  );
}

function SourceControls({ title, source }: { title: string; source?: string }): JSX.Element {
  const { readAt, newerId } = viewModel.value;
  return (
    <>
      <button class="button source" title="Switch source" onClick={() => (dialog.value = "source")}>
        <span class="muted roomy">{project.value.name}</span>
        <span class="clipped">{printableLine(title)}</span>
        {newerId && readAt && <span class="caption status-modified">{dateOf(readAt)}</span>}
        <ChevronDown />
      </button>
      {source && (
        <IconButton
          icon={RefreshCw}
          label="Read the source again"
          onClick={() => runAndReport(openSource(source))}
        />
      )}
      <span role="status">
        {isOpening.value && (
          <span class="inline activity">
            <span class="roomy">Reading the change</span>
          </span>
        )}
      </span>
    </>
  );
}

function ReadingControls(): JSX.Element {
  return (
    <>
      <FindField />
      {!isNarrow.value && (
        <SegmentedControl
          label="Layout"
          choices={[
            ["unified", "Unified"],
            ["split", "Split"],
          ]}
          value={layout.value}
          onChange={(chosen) => prefer({ layout: chosen })}
        />
      )}
      <IconButton icon={Download} label="Export" onClick={() => runAndReport(download())} />
    </>
  );
}

function stopServer(): void {
  if (confirm("Stop the tutor's server? Your answers, notes and results are kept.")) {
    runAndReport(post("quit"));
  }
}
