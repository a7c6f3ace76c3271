// Generated copy of packages/helpers/src/diff/language.ts. Edit that file and run `pnpm sync`.
/** The language of a file, by its whole name (`Makefile`) or else by its extension. */
export function languageOf<Language extends string>(
  path: string,
  isSupported: (name: string) => name is Language,
): Language | undefined {
  const name = path.slice(path.lastIndexOf("/") + 1).toLowerCase();
  return [name, name.slice(name.lastIndexOf(".") + 1)].find(isSupported);
}
