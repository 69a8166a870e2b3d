/** What components hold for themselves, such as a search, so that it can outlast them. */
export class Choices {
  readonly #readers = new Map<string, () => unknown>();
  readonly #kept = new Map<string, unknown>();

  /** Returns what ends the offer. */
  offer(name: string, read: () => unknown): () => void {
    this.#readers.set(name, read);
    return () => this.#readers.get(name) === read && this.#readers.delete(name);
  }

  keepAll(): void {
    for (const [name, read] of this.#readers) this.#kept.set(name, read());
  }

  /** Only once, so that a later visit to the screen starts afresh. */
  giveBack<Value>(name: string, write: (value: Value) => void): void {
    if (this.#kept.has(name)) write(this.#kept.get(name) as Value);
    this.#kept.delete(name);
  }
}
