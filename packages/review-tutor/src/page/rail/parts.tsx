import { printableLine } from "@pugi/toolkit/text/printable";
import { ArrowUp, type LucideIcon, Square } from "lucide-preact";
import type { ComponentChildren, JSX, RefObject } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import type { CodeLocation } from "../../change/input.ts";
import { baseName, describeLocation } from "../../change/location.ts";
import { LIMITS } from "../../config/limits.ts";
import type { Job } from "../../teach/jobs.ts";
import { call } from "../state/api.ts";
import { draftOf } from "../state/draft.ts";
import { jobs } from "../state/jobs.ts";
import type { Tab } from "../state/layout.ts";
import { picked } from "../state/model-choice.ts";
import { runAndReport } from "../state/notice.ts";
import { currentPath } from "../state/reading.ts";
import { scope, selectionOrFile } from "../state/selection.ts";
import { inputId, viewModel } from "../state/session.ts";
import { Literal } from "../text/markdown.tsx";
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
        <span class="clipped">{job.activity}</span>
      </p>
      <button class="button" onClick={() => runAndReport(call("stop", { id: job.id }))}>
        <Square /> Stop
      </button>
    </div>
  );
}

/** Why a tour, quiz or grade was not made. */
export function Failure({ jobId }: { jobId: string }): JSX.Element | null {
  const error = jobs.value[jobId] ? undefined : viewModel.value.failures[jobId];
  return error === undefined ? null : (
    <p class="error" role="status">
      <Literal text={error} />
    </p>
  );
}

const scrollPositions = new Map<string, number>();

/** A ref for a tab's scrolling part, which comes back where the reader left it. */
export function useKeptScroll(name: Tab): RefObject<HTMLDivElement | null> {
  const scroller = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => {
    const key = `${inputId.peek()} ${name}`;
    const element = scroller.current;
    element?.scrollTo(0, scrollPositions.get(key) ?? 0);
    return () => void scrollPositions.set(key, element?.scrollTop ?? 0);
  }, [name]);
  return scroller;
}

export function ScopePicker(): JSX.Element {
  const chosen = scope.value;
  const path = currentPath.value;
  const lines = chosen?.lines ? chosen : selectionOrFile.value;
  // What was chosen stays on offer when the reader moves on.
  const offered = [undefined, path === undefined ? undefined : { path }, chosen, lines];
  const places = new Map(offered.map((place) => [describeLocation(place), place]));
  return (
    <SegmentedControl
      label="About"
      choices={[...places].map(([key, place]) => [key, labelOf(place)])}
      value={describeLocation(chosen)}
      onChange={(key) => (scope.value = places.get(key))}
    />
  );
}

function labelOf(place: CodeLocation | undefined): string {
  if (!place) return "Whole change";
  const { path, lines } = place;
  if (!lines || path !== currentPath.value) {
    return printableLine(describeLocation({ path: baseName(path), lines }));
  }
  return describeLocation({ path: "", lines }).replace(
    ":",
    lines.start === lines.end ? "Line " : "Lines ",
  );
}

interface ComposerProps {
  id: string;
  label: string;
  /** The text comes back if this fails. */
  onSend: (text: string) => Promise<void>;
  keepsText?: boolean;
  /** The field stays, with the focus and what is typed, but nothing can be sent yet. */
  isWaiting?: boolean;
}

/** Enter sends, and Shift-Enter starts a new line. */
export function Composer({ id, label, onSend, keepsText, isWaiting }: ComposerProps): JSX.Element {
  const draft = draftOf(id);
  const field = useRef<HTMLTextAreaElement>(null);

  async function send(): Promise<void> {
    const text = draft.value;
    if (text.trim() === "" || isWaiting) return;
    field.current?.focus();
    if (!keepsText) draft.value = "";
    await onSend(text).catch((error: unknown) => {
      if (!keepsText) draft.value = text + draft.value;
      throw error;
    });
  }

  return (
    <div class="composer">
      <textarea
        id={id}
        ref={field}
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
        disabled={!picked.value || isWaiting || draft.value.trim() === ""}
        onClick={() => runAndReport(send())}
      >
        <ArrowUp />
      </button>
    </div>
  );
}
