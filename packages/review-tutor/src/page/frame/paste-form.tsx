import { signal } from "@preact/signals";
import type { JSX } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import type { Paste } from "../../source/paste.ts";
import { call } from "../state/api.ts";
import { show } from "../state/session.ts";
import { SegmentedControl } from "../widgets/segmented-control.tsx";

const HINT_OF_PATCH = /@@ -\d[^\n]{0,60} @@|diff --git /;

// These outlive the form, so that a closed dialog or another tab of it loses nothing.
const text = signal("");
const name = signal("");
/** Code can quote a patch, so the reader has the last word. */
const chosen = signal<Paste["as"]>();
let lastPasted = "";

/** A text area turns every carriage return into a line feed, which would break or blank a patch. */
function withLineEndsKept(typed: string): string {
  const isAsPasted = typed.trim() === lastPasted.replace(/\r\n?/g, "\n").trim();
  return isAsPasted ? lastPasted : typed;
}

async function open(paste: Paste): Promise<boolean> {
  const isShown = await show(call("paste", paste));
  if (isShown) [text.value, name.value, chosen.value] = ["", "", undefined];
  return isShown;
}

export function PasteForm({
  onOpening,
}: {
  onOpening: (opening: Promise<boolean>) => void;
}): JSX.Element {
  const as = chosen.value ?? (HINT_OF_PATCH.test(text.value) ? "patch" : "code");
  const field = useRef<HTMLTextAreaElement>(null);
  useLayoutEffect(() => field.current?.focus(), []);
  return (
    <form
      class="stack paste"
      onSubmit={(event) => {
        event.preventDefault();
        onOpening(open({ as, text: withLineEndsKept(text.value), name: name.value }));
      }}
    >
      <textarea
        ref={field}
        class="field"
        aria-label="Code or patch"
        placeholder="Paste code or a patch"
        spellcheck={false}
        required
        value={text.value}
        onPaste={({ clipboardData }) => (lastPasted = clipboardData?.getData("text/plain") ?? "")}
        onInput={({ currentTarget }) => (text.value = currentTarget.value)}
      />
      <div class="inline">
        <SegmentedControl
          label="Open as"
          choices={[
            ["code", "Code"],
            ["patch", "Patch"],
          ]}
          value={as}
          onChange={(value) => (chosen.value = value)}
        />
        <input
          class="field"
          aria-label="File name"
          placeholder="File name, for syntax colours"
          value={name.value}
          disabled={as === "patch"}
          onInput={({ currentTarget }) => (name.value = currentTarget.value)}
        />
        <button class="button primary">Open</button>
      </div>
    </form>
  );
}
