/** Settings that say which repositories to trust and how to reach a remote. None changes a result. */
const KEPT_SETTING = /^(?:safe|http|url|credential)\./i;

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
    ...gitSettingsInEnvironment(KEPT_SETTING),
    GIT_OPTIONAL_LOCKS: "0",
    GIT_TERMINAL_PROMPT: "0",
    LC_ALL: "C",
  };
}

/** Containers and CI jobs give `safe.directory` this way, having no config file to put it in. */
export function gitSettingsInEnvironment(wanted: RegExp): Record<string, string> {
  const { env } = process;
  const kept: Record<string, string> = {};
  let count = 0;
  for (let index = 0; index < Number(env.GIT_CONFIG_COUNT); index++) {
    const key = env[`GIT_CONFIG_KEY_${index}`];
    if (key === undefined) break;
    if (!wanted.test(key)) continue;
    kept[`GIT_CONFIG_KEY_${count}`] = key;
    kept[`GIT_CONFIG_VALUE_${count}`] = env[`GIT_CONFIG_VALUE_${index}`] ?? "";
    kept.GIT_CONFIG_COUNT = String(++count);
  }
  // What `git -c` hands to its hooks and aliases: quoted words, each with one setting.
  const parameters = env.GIT_CONFIG_PARAMETERS?.match(/(?:'[^']*'|\\.|=)+/g) ?? [];
  const keptParameters = parameters.filter((word) => wanted.test(word.slice(1)));
  if (keptParameters.length > 0) kept.GIT_CONFIG_PARAMETERS = keptParameters.join(" ");
  return kept;
}
