const MOST_REMEMBERED = 100_000;

/** A function's answers. It forgets them all when it is full, which is far quicker than tracking their use. */
export class Memo<Value> {
  readonly #compute: (key: string) => Value;
  readonly #answers = new Map<string, Value>();

  constructor(compute: (key: string) => Value) {
    this.#compute = compute;
  }

  get(key: string): Value {
    const known = this.#answers.get(key);
    if (known !== undefined) return known;
    if (this.#answers.size >= MOST_REMEMBERED) this.#answers.clear();
    // A slice would keep its whole note in memory.
    const own = Buffer.from(key, 'utf16le').toString('utf16le');
    return this.#answers.getOrInsert(own, this.#compute(own));
  }
}
