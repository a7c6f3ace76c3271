/** OpenCode supplies this module to its TUI plugins. */
declare module "@opentui/solid" {
  export function createElement(tag: "text"): object;
}
