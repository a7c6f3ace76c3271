import { useSignal } from "@preact/signals";
import { Search } from "lucide-preact";
import type { JSX } from "preact";
import { moveToText } from "../state/cursor.ts";

/** The browser's own search sees only the rows that are drawn. */
export function FindField(): JSX.Element {
  const hasMissed = useSignal(false);

  return (
    <label class="inline search find">
      <Search />
      <input
        id="find"
        placeholder="Find in the diff"
        aria-label="Find in the diff"
        autocomplete="off"
        onInput={() => (hasMissed.value = false)}
        onKeyDown={({ key, shiftKey, currentTarget: { value } }) => {
          if (key === "Enter" && value !== "") {
            hasMissed.value = !moveToText(value, shiftKey ? -1 : 1);
          }
        }}
      />
      <span class="status-deleted" role="status">
        {hasMissed.value && "No match"}
      </span>
    </label>
  );
}
