/**
 * A git hook inherits variables that redirect the index or the repository, so all are dropped
 * except those that say where the user's config is: it holds `safe.directory` and ignore rules.
 * Those that say how to reach a remote stay too, as a partial clone fetches what it lacks.
 */
export function gitEnvironment(): NodeJS.ProcessEnv {
  const inherited = Object.entries(process.env).filter(
    ([name]) =>
      !name.startsWith("GIT_") || /^GIT_(CONFIG_(GLOBAL|SYSTEM|NOSYSTEM)$|SSH|SSL_)/.test(name),
  );
  return {
    ...Object.fromEntries(inherited),
    GIT_OPTIONAL_LOCKS: "0",
    GIT_TERMINAL_PROMPT: "0",
    LC_ALL: "C",
  };
}
