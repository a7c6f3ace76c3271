import { Search } from "lucide-preact";
import type { JSX } from "preact";
import { findNext, findStatus, query } from "../state/find.ts";

export function FindField(): JSX.Element {
  return (
    <label class="inline search find">
      <Search />
      <input
        id="find"
        placeholder="Find in the diff"
        aria-label="Find in the diff"
        autocomplete="off"
        onFocus={({ currentTarget }) => currentTarget.select()}
        onInput={() => (query.value = "")}
        onKeyDown={({ key, shiftKey, currentTarget: { value } }) => {
          if (key === "Enter") findNext(value, shiftKey ? -1 : 1);
        }}
      />
      <span class="caption" role="status">
        {findStatus}
      </span>
    </label>
  );
}
