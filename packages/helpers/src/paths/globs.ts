/**
 * As in .gitignore, a bare name matches at any depth, a folder covers what is in it, and a later
 * glob that starts with `!` takes paths back out.
 */
export async function globMatcher(
  globs: string[],
  { nocase = false } = {},
): Promise<(path: string) => boolean> {
  if (globs.length === 0) return () => false;
  const { default: picomatch } = await import("picomatch");
  const rules = globs.map((glob) => ({
    isException: glob.startsWith("!"),
    matches: picomatch(patternsOf(glob), { dot: true, nocase, nonegate: true }),
  }));
  return (path) => {
    // An accent has two spellings, and editors and disks do not agree on one.
    const name = path.normalize();
    return rules.findLast(({ matches }) => matches(name))?.isException === false;
  };
}

function patternsOf(glob: string): string[] {
  const bare = glob.normalize().replace(/^!|\/$/g, "");
  const anchored = bare.includes("/") ? bare.replace(/^\.?\//, "") : `**/${bare}`;
  return [anchored, `${anchored}/**`];
}
