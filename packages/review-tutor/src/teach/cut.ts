/** Keeps a part of a prompt within its share, and tells the model that there was more. */
export function cut(text: string, length: number): string {
  return text.length > length ? `${text.slice(0, length)} [cut]` : text;
}
