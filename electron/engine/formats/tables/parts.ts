// Joins a note that a warehouse has split over numbered rows, wherever in the table those are.
import { MAX_WHOLE_BYTES } from '../limits.ts';
import { refuse } from '../wording.ts';

/** Rows at least this long that fill the column were cut to fit it, perhaps in the middle of a word. */
const LEAST_FIXED_WIDTH = 200;

export interface Part<Heading> {
  number: number;
  text: string;
  heading: Heading;
}

/** Rows are counted in one reading, so that in the next a note can be given up as soon as it is whole. */
export class Parts<Heading> {
  readonly #counts = new Map<string, number>();
  readonly #waiting = new Map<string, Part<Heading>[]>();
  #widest = { length: 0, rows: 0 };
  #held = 0;

  count(note: string, { length }: string): void {
    // A slice of a row would keep the whole row in memory.
    const key = this.#counts.has(note) ? note : structuredClone(note);
    this.#counts.set(key, (this.#counts.get(note) ?? 0) + 1);
    if (length > this.#widest.length) this.#widest = { length, rows: 0 };
    if (length === this.#widest.length) this.#widest.rows++;
  }

  /** The note, once this is its last row. */
  add(note: string, part: Part<Heading>): { text: string; headings: Heading[]; remark?: string } | undefined {
    const parts = this.#waiting.getOrInsert(note, []);
    this.#held += part.text.length;
    if (this.#held > MAX_WHOLE_BYTES)
      refuse('The rows of its notes are too far apart to be joined. Sort the table by note id.');
    if (parts.push(part) < (this.#counts.get(note) ?? 0)) return undefined;
    this.#waiting.delete(note);
    this.#counts.delete(note);
    for (const { text } of parts) this.#held -= text.length;
    return this.#joined(parts.sort((a, b) => a.number - b.number));
  }

  #joined(all: Part<Heading>[]): { text: string; headings: Heading[]; remark?: string } {
    const parts = all.filter(
      ({ number, text }, at) => at === 0 || number !== all[at - 1].number || text !== all[at - 1].text,
    );
    const { length, rows } = this.#widest;
    const isCut = (text: string): boolean =>
      text.length === length && length >= LEAST_FIXED_WIDTH && (rows > 1 || length % 5 === 0);
    const text = parts
      .map(({ text: own }, at) => {
        const before = parts[at - 1]?.text;
        return before === undefined || isCut(before) || /\s/.test(before.slice(-1)) ? own : `\n${own}`;
      })
      .join('');
    const steps = parts.slice(1).map(({ number }, at) => number - parts[at].number);
    const remark =
      parts.length < all.length
        ? 'A row that repeats another of its note exactly was read once.'
        : steps.some((step) => step !== 1)
          ? "A note's row numbers have a gap or a repeat. Its rows were joined in order."
          : undefined;
    return { text, headings: parts.map(({ heading }) => heading), remark };
  }
}
