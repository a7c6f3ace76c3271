// Letters are commands on this page, so the focus must never fall to the body unnoticed.

const HEIRS = ".card, .panel, #diff";
const FIELDS = "textarea, select, input:not([type=checkbox], [type=radio])";

/** What took over the focus from a field that went away while the reader was typing in it. */
let standIn: Element | undefined;

export function isTyping(): boolean {
  const focused = document.activeElement;
  return focused === standIn || (focused?.matches(FIELDS) ?? false);
}

export function stopTyping(): void {
  standIn = undefined;
}

/** When the element with the focus is removed, the card or pane that held it takes the focus. */
export function keepFocusInPlace(): void {
  let focusPath: HTMLElement[] = [];
  addEventListener("focusin", (event) => {
    focusPath = event.composedPath().filter((node) => node instanceof HTMLElement);
    stopTyping();
  });
  addEventListener("pointerdown", stopTyping);
  new MutationObserver(() => {
    const [lost] = focusPath;
    if (!lost || lost.isConnected || document.activeElement !== document.body) return;
    const heir = focusPath.find((element) => element.isConnected && element.matches(HEIRS));
    if (!heir) return;
    if (!heir.hasAttribute("tabindex")) heir.tabIndex = -1;
    heir.focus({ preventScroll: true });
    if (lost.matches(FIELDS)) standIn = heir;
  }).observe(document.body, { childList: true, subtree: true });
}

/** The second click of a double click would land on whatever the first put under the pointer. */
export function ignoreSecondClicks(): void {
  const ignoreSecond = (event: MouseEvent): void => {
    const button = (event.target as Element).closest(
      ":is(.panel, .finding, .selection-actions) button",
    );
    if (event.detail < 2 || !button || button.closest("[data-repeatable]")) return;
    event.preventDefault();
    event.stopPropagation();
  };
  addEventListener("click", ignoreSecond, { capture: true });
}
