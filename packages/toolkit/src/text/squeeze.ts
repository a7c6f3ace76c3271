/** The text less all its white space, for comparing texts whatever their layout. */
export function squeeze(text: string): string {
  return text.replace(/\s+/g, "");
}
