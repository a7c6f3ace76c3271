import type { LucideIcon } from "lucide-preact";
import type { JSX } from "preact";

interface Props {
  icon: LucideIcon;
  label: string;
  pressed?: boolean;
  class?: string;
  onClick: () => void;
}

export function IconButton(props: Props): JSX.Element {
  const { icon: Icon, label, pressed, class: extra = "", onClick } = props;
  return (
    <button
      type="button"
      class={`icon ${extra}`}
      aria-label={label}
      title={label}
      aria-pressed={pressed}
      onClick={onClick}
    >
      <Icon />
    </button>
  );
}
