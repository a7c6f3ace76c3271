/** The plugin for Pugi and OpenCode, which call it with their plugin input and the README's options. */
export default function planMode(input: object, options?: Record<string, unknown>): Promise<object>;
