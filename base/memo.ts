/** Remembers a pure function's results by text. A keystroke changes one hook, so the others need no new reading. */
export class Memo<Value> {
  private readonly values = new Map<string, Value>();
  private weight = 0;

  /** It starts afresh once it holds more than `capacity`, counted in characters. */
  constructor(private readonly capacity: number) {}

  get(key: string, compute: () => Value, weight = key.length): Value {
    if (this.values.has(key)) return this.values.get(key) as Value;
    if (this.weight > this.capacity) {
      this.values.clear();
      this.weight = 0;
    }
    const value = compute();
    this.values.set(key, value);
    this.weight += weight;
    return value;
  }
}

/** Works a result out once for each object, and keeps it as long as the object lives. */
export function onceFor<Key extends object, Value>(work: (key: Key) => Value): (key: Key) => Value {
  const known = new WeakMap<Key, Value>();
  return (key) => {
    if (!known.has(key)) known.set(key, work(key));
    return known.get(key) as Value;
  };
}
