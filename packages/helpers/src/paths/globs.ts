/** As in .gitignore, a bare name matches at any depth, and a folder covers what is in it. */
export async function globMatcher(
  globs: string[],
  { nocase = false } = {},
): Promise<(path: string) => boolean> {
  if (globs.length === 0) return () => false;
  const { default: picomatch } = await import("picomatch");
  const patterns = globs
    .map((glob) => glob.replace(/\/$/, ""))
    .map((glob) => (glob.includes("/") ? glob.replace(/^\//, "") : `**/${glob}`))
    .flatMap((glob) => [glob, `${glob}/**`]);
  const matches = picomatch(patterns, { dot: true, nocase, nonegate: true });
  return (path) => matches(path);
}
