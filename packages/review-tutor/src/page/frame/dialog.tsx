import { X } from "lucide-preact";
import type { ComponentChildren, JSX } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { dialog } from "../state/layout.ts";
import { IconButton } from "../widgets/icon-button.tsx";
import { BINDINGS } from "./keys.ts";

export function Dialog({
  title,
  children,
}: {
  title: string;
  children: ComponentChildren;
}): JSX.Element {
  const element = useRef<HTMLDialogElement>(null);
  useLayoutEffect(() => element.current?.showModal(), []);
  return (
    <dialog
      ref={element}
      aria-label={title}
      closedby="any"
      onClose={() => (dialog.value = undefined)}
    >
      <header class="inline">
        <h2>{title}</h2>
        <IconButton icon={X} label="Close" onClick={() => element.current?.close()} />
      </header>
      {children}
    </dialog>
  );
}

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
