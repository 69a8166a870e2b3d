// The compact arrays that a block index is made of. Each byte read must be decrypted, so size is speed.

export type Codes = Uint8Array | Uint16Array | Uint32Array;

export function narrowest(values: ArrayLike<number>): Codes {
  let most = 0;
  for (let at = 0; at < values.length; at++) most = Math.max(most, values[at]);
  return most < 2 ** 8
    ? new Uint8Array(values)
    : most < 2 ** 16
      ? new Uint16Array(values)
      : new Uint32Array(values);
}

export function picked(values: Codes, places: Codes): Codes {
  const own = new Uint32Array(places.length);
  for (let at = 0; at < places.length; at++) own[at] = values[places[at]];
  return narrowest(own);
}

export function sumOf(numbers: ArrayLike<number>): number {
  let sum = 0;
  for (let at = 0; at < numbers.length; at++) sum += numbers[at];
  return sum;
}

/** The distinct values in order, and for each item the place of its value among them. */
export interface Dictionary<Item> {
  values: Item[];
  codes: Codes;
}

export function dictionaryOf<Item>(items: Item[]): Dictionary<Item> {
  const seen = new Map<Item, number>();
  const firsts = items.map((item) => seen.getOrInsert(item, seen.size));
  const values = [...seen.keys()].sort();
  const places = new Uint32Array(values.length);
  values.forEach((value, place) => (places[seen.get(value)!] = place));
  return { values, codes: narrowest(firsts.map((first) => places[first])) };
}

/** The items' numbers, grouped by their codes, and where each group starts. */
export function groupedBy(codes: Codes, groups: number): { starts: Uint32Array; items: Uint32Array } {
  const starts = new Uint32Array(groups + 1);
  for (let item = 0; item < codes.length; item++) starts[codes[item] + 1]++;
  for (let code = 0; code < groups; code++) starts[code + 1] += starts[code];
  const next = starts.slice();
  const items = new Uint32Array(codes.length);
  for (let item = 0; item < codes.length; item++) items[next[codes[item]]++] = item;
  return { starts, items };
}

/** Which of the ranges that begin at `starts` holds the place. */
function rangeAt(starts: Codes, place: number): number {
  let low = 0;
  let high = starts.length - 1;
  while (high - low > 1) {
    const middle = (low + high) >>> 1;
    if (starts[middle] <= place) low = middle;
    else high = middle;
  }
  return low;
}

/** Strings end to end, in UTF-8. */
export interface Strings {
  bytes: Buffer;
  starts: Codes;
}

export function packStrings(strings: string[]): Strings {
  let end = 0;
  const ends = strings.map((string) => (end += Buffer.byteLength(string)));
  return { bytes: Buffer.from(strings.join('')), starts: narrowest([0, ...ends]) };
}

export function stringAt({ bytes, starts }: Strings, index: number): string {
  return bytes.toString('utf8', starts[index], starts[index + 1]);
}

/** Several times as quick as `stringAt` for each, where they are all ASCII. */
export function allStrings(strings: Strings): string[] {
  const { bytes, starts } = strings;
  const whole = bytes.toString();
  const all = Array<string>(starts.length - 1);
  for (let at = 0; at < all.length; at++)
    all[at] = whole.length === bytes.length ? whole.slice(starts[at], starts[at + 1]) : stringAt(strings, at);
  return all;
}

/** How many of some sorted strings come no later than `last`. */
export function countUpTo(strings: Strings, last: string): number {
  let low = 0;
  let high = strings.starts.length - 1;
  while (low < high) {
    const middle = (low + high) >>> 1;
    if (stringAt(strings, middle) <= last) low = middle + 1;
    else high = middle;
  }
  return low;
}

/** The numbers of the strings that contain `sought`, which is not empty. */
export function stringsWith({ bytes, starts }: Strings, sought: string): number[] {
  const needle = Buffer.from(sought);
  const found: number[] = [];
  for (let at = bytes.indexOf(needle); at >= 0;) {
    const index = rangeAt(starts, at);
    if (at + needle.length <= starts[index + 1]) found.push(index);
    at = bytes.indexOf(needle, starts[index + 1]);
  }
  return found;
}

export type Range = [start: number, end: number];

/** A long list is stored in slices, of which a reader takes only those it needs. */
export class Slicing {
  readonly size: number;

  constructor(size: number) {
    this.size = size;
  }

  /** As parts named `name 0`, `name 1` and so on. */
  parts<Name extends string, Slice>(
    name: Name,
    items: Uint32Array,
    pack: (own: Uint32Array, start: number) => Slice,
  ): Record<`${Name} ${number}`, Slice> {
    return Object.fromEntries(
      this.over([0, items.length]).map(({ slice, to }) => {
        const start = slice * this.size;
        return [`${name} ${slice}`, pack(items.subarray(start, start + to), start)];
      }),
    ) as Record<`${Name} ${number}`, Slice>;
  }

  /** The slices that hold a range of the list, with the part of each that belongs to it. */
  over([start, end]: Range): { slice: number; from: number; to: number }[] {
    const { size } = this;
    const found = [];
    for (let slice = Math.floor(start / size); slice * size < end; slice++)
      found.push({ slice, from: Math.max(0, start - slice * size), to: Math.min(size, end - slice * size) });
    return found;
  }

  /** Gives the list's item at any place, and reads each slice once. */
  reader(read: (slice: number) => Codes): (at: number) => number {
    const { size } = this;
    const slices: Codes[] = [];
    return (at) => {
      const slice = (at / size) | 0;
      return (slices[slice] ??= read(slice))[at - slice * size];
    };
  }
}

/** For lists of slots alone, which take two bytes each. */
export const SLOT_SLICES = new Slicing(4000);
