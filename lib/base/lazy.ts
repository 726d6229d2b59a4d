/** Makes a value when it is first needed. Each kind of `Intl` object takes milliseconds, which most commands can save. */
export function lazy<Value>(make: () => Value): () => Value {
  let value: Value | undefined;
  return () => (value ??= make());
}
