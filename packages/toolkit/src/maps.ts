interface Store<Key, Value> {
  get(key: Key): Value | undefined;
  set(key: Key, value: Value): unknown;
}

/** The value of a key, which is created and stored if there is none yet. */
export function getOrCreate<Key, Value>(
  map: Store<Key, Value>,
  key: Key,
  create: () => NoInfer<Value>,
): Value {
  const value = map.get(key) ?? create();
  map.set(key, value);
  return value;
}

/** Computes once for each object, and keeps the result no longer than the object lives. */
export function memoize<Input extends object, Result>(
  compute: (input: Input) => Result,
): (input: Input) => Result {
  const results = new WeakMap<Input, Result>();
  return (input) => getOrCreate(results, input, () => compute(input));
}
