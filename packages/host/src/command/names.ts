import type { SlashCommand } from "../contract/plugin.ts";

/** The name to register a slash command under, given the host's options for its plugin. */
export function freeName(
  slash: SlashCommand,
  isTaken: (name: string) => boolean,
  options?: unknown,
): string | undefined {
  const chosen: unknown = slash.nameOption && Reflect.get(Object(options), slash.nameOption);
  const names = typeof chosen === "string" && chosen ? [chosen.replace(/^\//, "")] : slash.names;
  return names.find((name) => !isTaken(name));
}
