import type { JSX } from "preact";
import { BINDINGS } from "./keys.ts";

export function KeyTable(): JSX.Element {
  return (
    <dl class="keys">
      {BINDINGS.map(({ does, keys }) => (
        <div key={does}>
          <dt>{does}</dt>
          <dd>
            {Object.keys(keys).map((key) => (
              <kbd key={key}>{key}</kbd>
            ))}
          </dd>
        </div>
      ))}
    </dl>
  );
}
