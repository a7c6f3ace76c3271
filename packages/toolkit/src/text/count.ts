/** "1 file", "2,048 files". */
export function count(amount: number, singular: string, plural = `${singular}s`): string {
  return `${withCommas(amount)} ${amount === 1 ? singular : plural}`;
}

// The first toLocaleString call loads locale data, which a short-lived command would wait for.
export function withCommas(amount: number): string {
  return String(amount).replace(/\B(?=(\d{3})+$)/g, ",");
}
