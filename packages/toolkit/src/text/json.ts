/** `undefined` for text that is not JSON, such as a torn line or a launcher's notice. */
export function parseJson(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return undefined;
  }
}
