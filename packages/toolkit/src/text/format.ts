/** "1 file", "2,048 files". */
export function count(amount: number, singular: string, plural = `${singular}s`): string {
  return `${withCommas(amount)} ${amount === 1 ? singular : plural}`;
}

// The first toLocaleString call loads locale data, which a short-lived command would wait for.
export function withCommas(amount: number): string {
  return String(amount).replace(/\B(?=(\d{3})+$)/g, ",");
}

/** At most `length` UTF-16 units, ending in `marker` if anything was cut. Splits no surrogate pair. */
export function truncate(text: string, length: number, marker = "…"): string {
  if (text.length <= length) return text;
  const kept = text.slice(0, Math.max(0, length - marker.length));
  return kept.replace(/[\ud800-\udbff]$/, "") + marker;
}

/** The text without its white space, for comparing texts whatever their layout. */
export function squeeze(text: string): string {
  return text.replace(/\s+/g, "");
}
