// Active learning: how much a model would gain from a note's annotation, relative to the note's length.

/** The gain is measured on this many characters, and the cost on the whole note. */
export const CHARACTERS_WEIGHED = 10_000;
/** A floor, so that a note in which the model found nothing can still rank high by its new words. */
const MIN_UNCERTAINTY = 0.25;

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
 * Novelty times uncertainty. Novelty counts the words that no finished note has, weighted by how many candidates have them,
 * so typical notes rank above unusual ones and near copies. Uncertainty is the expected number of wrong spans.
 */
export function usefulness(candidates: Candidate[], finishedTexts: Iterable<string>): number[] {
  const seen = new Set(Iterator.from(finishedTexts).flatMap(wordsOf));
  const unseen = candidates.map(({ text }) => wordsOf(text).difference(seen));
  const noteCounts = new Map<string, number>();
  for (const words of unseen) for (const word of words) noteCounts.set(word, (noteCounts.get(word) ?? 0) + 1);

  const relative = (gains: number[]): number[] => {
    // A note four times as long must offer twice as much: opening and checking one has a cost of its own.
    const rates = gains.map((gain, index) => gain / Math.sqrt(candidates[index].text.length + 1));
    const best = Math.max(...rates);
    return rates.map((rate) => (best > 0 ? rate / best : 1));
  };
  const novelty = relative(
    unseen.map((words) => sum(words.values().map((word) => Math.log(noteCounts.get(word)! + 0.1)))),
  );
  const uncertainty = relative(candidates.map(({ confidences }) => sum(confidences.map((sure) => 1 - sure))));
  return novelty.map((share, index) => share * (MIN_UNCERTAINTY + uncertainty[index]));
}
