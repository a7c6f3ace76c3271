import { useSignal } from "@preact/signals";
import type { JSX } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import type { Paste } from "../../source/paste.ts";
import { SegmentedControl } from "../widgets/segmented-control.tsx";

const HINT_OF_PATCH = /@@ -\d[^\n]{0,60} @@|diff --git /;

export function PasteForm({ onPaste }: { onPaste: (paste: Paste) => void }): JSX.Element {
  const text = useSignal("");
  const name = useSignal("");
  // Code can quote a patch, so the reader has the last word.
  const chosen = useSignal<Paste["as"]>();
  const as = chosen.value ?? (HINT_OF_PATCH.test(text.value) ? "patch" : "code");
  const field = useRef<HTMLTextAreaElement>(null);
  useLayoutEffect(() => field.current?.focus(), []);
  return (
    <form
      class="stack paste"
      onSubmit={(event) => {
        event.preventDefault();
        onPaste({ as, text: text.value, name: name.value });
      }}
    >
      <textarea
        ref={field}
        class="field"
        aria-label="Code or patch"
        placeholder="Paste code or a patch"
        spellcheck={false}
        required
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
          disabled={as === "patch"}
          onInput={({ currentTarget }) => (name.value = currentTarget.value)}
        />
        <button class="button primary">Open</button>
      </div>
    </form>
  );
}
