import type { LucideIcon } from "lucide-preact";
import type { JSX } from "preact";

interface Props {
  icon: LucideIcon;
  label: string;
  pressed?: boolean;
  disabled?: boolean;
  class?: string;
  onClick: () => void;
}

export function IconButton({
  icon: Icon,
  label,
  pressed,
  class: extra = "",
  ...rest
}: Props): JSX.Element {
  return (
    <button
      type="button"
      class={`icon ${extra}`}
      aria-label={label}
      title={label}
      aria-pressed={pressed}
      {...rest}
    >
      <Icon />
    </button>
  );
}
