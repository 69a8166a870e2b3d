// How much there is to learn from annotating a note, for the reading that it takes.

/** Only this much of a note counts in its favour, while all of it counts as work. */
export const CHARACTERS_WEIGHED = 10_000;
/** So that a note in which the model doubts nothing, perhaps because it found nothing, can still win by its words. */
const LEAST_DOUBT = 0.25;

export interface Candidate {
  text: string;
  /** The confidence of each of a model's spans in it. */
  confidences: number[];
}

function wordsOf(text: string): Set<string> {
  return new Set(
    text
      .slice(0, CHARACTERS_WEIGHED)
      .toLowerCase()
      .match(/\p{L}{2,}/gu),
  );
}

function sum(values: Iterable<number>): number {
  return Iterator.from(values).reduce((total, value) => total + value, 0);
}

/**
 * Novelty times doubt. Novelty counts the words that no finished note has, each by how many candidates have it: it
 * favours a typical note at first, and never an oddity or a near copy. Doubt is the number of spans that the model
 * expects to have wrong.
 */
export function usefulness(candidates: Candidate[], finishedTexts: Iterable<string>): number[] {
  const seen = new Set(Iterator.from(finishedTexts).flatMap(wordsOf));
  const unseen = candidates.map(({ text }) => wordsOf(text).difference(seen));
  const holders = new Map<string, number>();
  for (const words of unseen) for (const word of words) holders.set(word, (holders.get(word) ?? 0) + 1);

  const relative = (gains: number[]): number[] => {
    // A note four times as long must offer twice as much: opening and checking one has a cost of its own.
    const rates = gains.map((gain, index) => gain / Math.sqrt(candidates[index].text.length + 1));
    const best = Math.max(...rates);
    return rates.map((rate) => (best > 0 ? rate / best : 1));
  };
  const novelty = relative(
    unseen.map((words) => sum(words.values().map((word) => Math.log(holders.get(word)! + 0.1)))),
  );
  const doubt = relative(candidates.map(({ confidences }) => sum(confidences.map((sure) => 1 - sure))));
  return novelty.map((share, index) => share * (LEAST_DOUBT + doubt[index]));
}
