// Answers each key with a ready-made frame of the viewer's size: a whole screen after ^d or ^u, and
// two rows after any other key. This is what the terminal and Node take, with no work of ours.
const BYTES_PER_ROW = 300;

const frame = (rows: number): string => `${"x".repeat(rows * BYTES_PER_ROW)}\x1b[?2026l`;
const [whole, small] = [frame(50), frame(2)];

process.stdin.setRawMode(true).setEncoding("utf8");
process.stdin.on("data", (key: string) =>
  process.stdout.write("\x04\x15".includes(key) ? whole : small),
);
process.stdout.write(whole);
