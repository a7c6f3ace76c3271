import { useSignal } from "@preact/signals";
import { Search } from "lucide-preact";
import type { JSX } from "preact";
import { type Direction, moveToText } from "../state/cursor.ts";
import { runAndReport } from "../state/errors.ts";
import { whenWhole } from "../state/session.ts";

/** The browser's own search sees only the rows that are drawn. */
export function FindField(): JSX.Element {
  const hasMissed = useSignal(false);

  async function find(text: string, direction: Direction): Promise<void> {
    await whenWhole();
    hasMissed.value = !moveToText(text, direction);
  }

  return (
    <label class="search find">
      <Search />
      <input
        id="find"
        placeholder="Find in the diff"
        aria-label="Find in the diff"
        autocomplete="off"
        onInput={() => (hasMissed.value = false)}
        onKeyDown={({ key, shiftKey, currentTarget: { value } }) => {
          if (key === "Enter" && value !== "") {
            runAndReport(find(value, shiftKey ? -1 : 1));
          }
        }}
      />
      <span class="status-deleted" role="status">
        {hasMissed.value && "No match"}
      </span>
    </label>
  );
}
