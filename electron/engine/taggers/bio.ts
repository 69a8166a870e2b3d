// Tag 0 is O. Label n has the tags 2n + 1, which begins an entity, and 2n + 2, which continues it.
import { chainScores, Lattice, viterbi, type ChainScores } from '../nn/crf.ts';
import type { Span } from '../text/document.ts';
import type { Token } from '../text/segment.ts';

export const tagCount = (labels: string[]): number => 2 * labels.length + 1;
export const beginTag = (label: number): number => 2 * label + 1;
export const insideTag = (label: number): number => 2 * label + 2;
export const isInside = (tag: number): boolean => tag > 0 && tag % 2 === 0;

/** Training is unconstrained; in decoding an entity can continue only after its own beginning. */
function constrained({ transitions, start, end }: ChainScores): ChainScores {
  return {
    start: start.map((score, tag) => (isInside(tag) ? -Infinity : score)),
    transitions: transitions.map((score, move) => {
      const from = Math.floor(move / start.length);
      const to = move % start.length;
      return isInside(to) && from !== to && from !== to - 1 ? -Infinity : score;
    }),
    end,
  };
}

/** Turns a sentence's emission scores, tokens × tags, into spans. */
export interface SpanDecoder {
  readonly tags: number;
  spans(sentence: Pick<Token, 'start' | 'end'>[], emissions: Float32Array): Span[];
}

export class Decoder implements SpanDecoder {
  readonly tags: number;
  readonly #labels: string[];
  readonly #scores: ChainScores;
  readonly #leastConfidence: number;

  /** Without a CRF's scores each tag is chosen alone, and one that continues nothing begins an entity. */
  constructor(labels: string[], scores: ChainScores | null, leastConfidence = 0) {
    this.#leastConfidence = leastConfidence;
    const tags = tagCount(labels);
    this.tags = tags;
    this.#labels = labels;
    this.#scores = scores ? constrained(scores) : chainScores(new Float32Array((tags + 2) * tags), tags);
  }

  /** A span's confidence is the probability of exactly those ends and that label, over all taggings. */
  spans(sentence: Pick<Token, 'start' | 'end'>[], emissions: Float32Array): Span[] {
    const path = viterbi(this.#scores, emissions);
    const spans: Span[] = [];
    let lattice: Lattice | undefined;
    for (let first = 0; first < path.length; first++) {
      if (path[first] === 0) continue;
      const label = Math.floor((path[first] - 1) / 2);
      const run = [path[first]];
      while (path[first + run.length] === insideTag(label)) run.push(insideTag(label));
      lattice ??= new Lattice(this.#scores, emissions);
      const after = first + run.length;
      const goesOn = after < path.length ? lattice.runProbability(first, [...run, insideTag(label)]) : 0;
      const confidence = Math.min(1, Math.max(0, lattice.runProbability(first, run) - goesOn));
      spans.push({
        start: sentence[first].start,
        end: sentence[after - 1].end,
        label: this.#labels[label],
        confidence,
      });
      first = after - 1;
    }
    return spans.filter(({ confidence }) => confidence! >= this.#leastConfidence);
  }
}
