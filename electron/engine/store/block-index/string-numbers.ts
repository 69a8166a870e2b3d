// Numbers the strings of many blocks alike. A Map would have to decode each of them, which takes several times as long.
import type { Strings } from './columns.ts';

export class StringNumbers {
  /** The distinct strings, end to end. */
  #bytes = new Uint8Array(1024);
  readonly #starts = [0];
  /** Open addressing. Each entry is a string's number plus one, and zero is free. */
  #table = new Int32Array(256);

  /** From 0, in the order in which they were first met. */
  numberOf({ bytes, starts }: Strings, place: number): number {
    const entry = this.#entryOf(bytes, starts[place], starts[place + 1]);
    if (this.#table[entry] > 0) return this.#table[entry] - 1;
    const own = bytes.subarray(starts[place], starts[place + 1]);
    const end = this.#starts.at(-1)!;
    if (end + own.length > this.#bytes.length) {
      const larger = new Uint8Array(2 * (end + own.length));
      larger.set(this.#bytes);
      this.#bytes = larger;
    }
    this.#bytes.set(own, end);
    const count = this.#starts.push(end + own.length) - 1;
    this.#table[entry] = count;
    if (2 * count > this.#table.length) this.#grow();
    return count - 1;
  }

  /** The entry that has these bytes, or else the free one where they belong. */
  #entryOf(bytes: Uint8Array, from: number, to: number): number {
    let hash = 0x811c9dc5;
    for (let at = from; at < to; at++) hash = Math.imul(hash ^ bytes[at], 0x01000193);
    const mask = this.#table.length - 1;
    for (let entry = (hash ^ (hash >>> 15)) & mask; ; entry = (entry + 1) & mask) {
      const number = this.#table[entry];
      if (number === 0) return entry;
      const start = this.#starts[number - 1];
      let same = this.#starts[number] - start === to - from;
      for (let at = 0; same && at < to - from; at++) same = this.#bytes[start + at] === bytes[from + at];
      if (same) return entry;
    }
  }

  #grow(): void {
    this.#table = new Int32Array(2 * this.#table.length);
    for (let number = 1; number < this.#starts.length; number++)
      this.#table[this.#entryOf(this.#bytes, this.#starts[number - 1], this.#starts[number])] = number;
  }
}
