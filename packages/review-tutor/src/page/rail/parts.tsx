import { printableLine } from "@pugi/toolkit/text/printable";
import { ArrowUp, type LucideIcon, Square } from "lucide-preact";
import type { ComponentChildren, JSX } from "preact";
import { useRef } from "preact/hooks";
import { describeLocation } from "../../change/location.ts";
import { LIMITS } from "../../config/limits.ts";
import type { Job } from "../../teach/jobs.ts";
import { call } from "../state/api.ts";
import { draftOf } from "../state/draft.ts";
import { runAndReport } from "../state/errors.ts";
import { picked } from "../state/model-choice.ts";
import { activePath, scope, selectedLocation } from "../state/selection.ts";
import { SegmentedControl } from "../widgets/segmented-control.tsx";

export function EmptyState(props: {
  icon: LucideIcon;
  title: string;
  text: string;
  children?: ComponentChildren;
}): JSX.Element {
  return (
    <div class="stack blank">
      <props.icon />
      <h2>{props.title}</h2>
      <p>{props.text}</p>
      {props.children}
    </div>
  );
}

export function Working({ job }: { job: Job }): JSX.Element {
  return (
    <div class="inline working">
      <p class="inline activity" role="status">
        <span class="clipped">{job.text === "" ? job.activity : "Writing"}</span>
      </p>
      <button class="button" onClick={() => runAndReport(call("stop", { id: job.id }))}>
        <Square /> Stop
      </button>
    </div>
  );
}

export function ScopePicker(): JSX.Element {
  const choices: [typeof scope.value, string][] = [["change", "Whole change"]];
  const path = activePath.value;
  const lines = selectedLocation.value?.lines;
  if (path !== undefined) {
    choices.push(["file", printableLine(path.slice(path.lastIndexOf("/") + 1))]);
  }
  if (lines) {
    choices.push([
      "lines",
      describeLocation({ path: "", lines }).replace(
        ":",
        lines.start === lines.end ? "Line " : "Lines ",
      ),
    ]);
  }
  return (
    <SegmentedControl
      label="About"
      choices={choices}
      value={scope.value}
      onChange={(chosen) => (scope.value = chosen)}
    />
  );
}

interface ComposerProps {
  id: string;
  label: string;
  /** The text stays until this has succeeded. */
  onSend: (text: string) => Promise<void>;
  keepsText?: boolean;
}

/** Enter sends, and Shift-Enter starts a new line. */
export function Composer({ id, label, onSend, keepsText }: ComposerProps): JSX.Element {
  const draft = draftOf(id);
  const isSending = useRef(false);

  async function send(): Promise<void> {
    const text = draft.value;
    if (text.trim() === "" || isSending.current) return;
    isSending.current = true;
    await onSend(text).finally(() => (isSending.current = false));
    if (!keepsText && draft.value === text) draft.value = "";
  }

  return (
    <div class="composer">
      <textarea
        id={id}
        rows={1}
        aria-label={label}
        placeholder={label}
        maxLength={LIMITS.textLength}
        value={draft.value}
        onInput={({ currentTarget }) => (draft.value = currentTarget.value)}
        onKeyDown={(event) => {
          if (event.key !== "Enter" || event.shiftKey || event.isComposing) return;
          event.preventDefault();
          runAndReport(send());
        }}
      />
      <button
        class="icon primary"
        aria-label="Send"
        disabled={!picked.value || draft.value.trim() === ""}
        onClick={() => runAndReport(send())}
      >
        <ArrowUp />
      </button>
    </div>
  );
}
