export type Variables = Record<string, string | undefined>;

/** What any program needs to start, to find the user's keyring and to reach the network. */
const COMMON = [
  /^(PATH|HOME|USER|LOGNAME|LANG|LC_\w+|TZ|TMPDIR)$/,
  /^(XDG_(CONFIG|DATA|CACHE|STATE)_HOME|XDG_RUNTIME_DIR|DBUS_SESSION_BUS_ADDRESS)$/,
  /^((HTTPS?|ALL)_PROXY|SSL_CERT_(FILE|DIR)|NODE_EXTRA_CA_CERTS|NODE_USE_(SYSTEM_CA|ENV_PROXY))$/i,
  /^(SYSTEMROOT|COMSPEC|PATHEXT|USERPROFILE|APPDATA|LOCALAPPDATA|TEMP|TMP|Path)$/i,
];

export function allowedVariables(env: Variables, declared: RegExp): Variables {
  const patterns = [...COMMON, declared];
  // The tool server is on loopback, and a proxy would see the repository's files go by.
  const direct = [env.no_proxy ?? env.NO_PROXY, "127.0.0.1"].filter(Boolean).join(",");
  return {
    ...pickVariables(env, (name) => patterns.some((pattern) => pattern.test(name))),
    NO_PROXY: direct,
    no_proxy: direct,
  };
}

/** The variables that the user's own settings refer to, such as the key of a custom provider. */
export function variablesNamedIn(settings: string, env: Variables): Variables {
  const words = new Set(settings.match(/[A-Z]\w+/g));
  return pickVariables(env, (name) => words.has(name));
}

export function pickVariables(env: Variables, isWanted: (name: string) => boolean): Variables {
  return Object.fromEntries(Object.entries(env).filter(([name]) => isWanted(name)));
}
