const FIELDS = 3;

/**
 * From ids to positive numbers, at 12 bytes a slot, where a Map of ten million ids would take a gigabyte. It keeps
 * only 64 bits of hash for each, so among that many the chance that any two are confused is 3 in a million.
 */
export class IdMap {
  #slots = new Int32Array(FIELDS * 1024);
  #size = 0;
  #low = 0;
  #high = 0;

  /** Zero for an id that is not there. */
  get(id: string): number {
    this.#hash(id);
    return this.#slots[this.#find(this.#low, this.#high) + 2];
  }

  set(id: string, value: number): void {
    this.#hash(id);
    if (this.#put(this.#low, this.#high, value) && ++this.#size > (0.7 * this.#slots.length) / FIELDS)
      this.#grow();
  }

  #hash(id: string): void {
    let low = 0x811c9dc5;
    let high = id.length;
    for (let at = 0; at < id.length; at++) {
      low = Math.imul(low ^ id.charCodeAt(at), 0x9e3779b1);
      low ^= low >>> 15;
      high = Math.imul(high ^ id.charCodeAt(at), 0x85ebca6b);
      high ^= high >>> 13;
    }
    this.#low = low;
    this.#high = high;
  }

  #find(low: number, high: number): number {
    const slots = this.#slots;
    let at = FIELDS * (low & (slots.length / FIELDS - 1));
    while (slots[at + 2] !== 0 && (slots[at] !== low || slots[at + 1] !== high))
      at = (at + FIELDS) % slots.length;
    return at;
  }

  /** Returns whether it is new. */
  #put(low: number, high: number, value: number): boolean {
    const at = this.#find(low, high);
    const isNew = this.#slots[at + 2] === 0;
    this.#slots[at] = low;
    this.#slots[at + 1] = high;
    this.#slots[at + 2] = value;
    return isNew;
  }

  #grow(): void {
    const old = this.#slots;
    this.#slots = new Int32Array(2 * old.length);
    for (let at = 0; at < old.length; at += FIELDS)
      if (old[at + 2] !== 0) this.#put(old[at], old[at + 1], old[at + 2]);
  }
}
