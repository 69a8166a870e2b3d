// Finds which of a set of notes another text repeats, whatever its letter case, punctuation, numbers or layout.

const RUN_WORDS = 5;
/** A note counts as repeated when this share of its runs of words occurs in the other text. */
const LEAST_SHARE = 0.5;

function hashOf(word: string): number {
  let hash = 0x811c9dc5;
  for (let at = 0; at < word.length; at++) hash = Math.imul(hash ^ word.charCodeAt(at), 0x01000193);
  return hash;
}

function runsOf(text: string): Set<number> {
  const words =
    text
      .toLowerCase()
      .match(/\p{L}+/gu)
      ?.map(hashOf) ?? [];
  const runs = new Set<number>();
  for (let first = 0; first + RUN_WORDS <= words.length; first++) {
    let hash = 0;
    for (let at = first; at < first + RUN_WORDS; at++) hash = (Math.imul(hash, 0x9e3779b1) + words[at]) | 0;
    runs.add(hash);
  }
  return runs;
}

export class NearCopies {
  readonly #notesByRun = new Map<number, number[]>();
  readonly #sizes: number[] = [];

  constructor(notes: Iterable<string>) {
    for (const note of notes) {
      const runs = runsOf(note);
      for (const run of runs) this.#notesByRun.getOrInsertComputed(run, () => []).push(this.#sizes.length);
      this.#sizes.push(runs.size);
    }
  }

  /** Places in the list of notes. */
  repeatedIn(text: string): number[] {
    const shared = new Map<number, number>();
    for (const run of runsOf(text))
      for (const note of this.#notesByRun.get(run) ?? []) shared.set(note, (shared.get(note) ?? 0) + 1);
    return [...shared]
      .filter(([note, runs]) => runs >= LEAST_SHARE * this.#sizes[note])
      .map(([note]) => note);
  }
}
