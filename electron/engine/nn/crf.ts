/** Scores of a linear chain over K tags. −Infinity forbids a move. */
export interface ChainScores {
  /** K × K, from row to column. */
  transitions: Float32Array;
  start: Float32Array;
  end: Float32Array;
}

/** Views of a (K + 2) × K matrix: the moves, then the start, then the end. */
export function chainScores(scores: Float32Array, tags: number): ChainScores {
  const moves = tags * tags;
  return {
    transitions: scores.subarray(0, moves),
    start: scores.subarray(moves, moves + tags),
    end: scores.subarray(moves + tags),
  };
}

/** Forward-backward over one sentence, in probabilities that are rescaled at each step. */
export class Lattice {
  readonly logPartition: number;
  readonly #tags: number;
  readonly #moves: Float64Array;
  /** exp(emission), divided by its step's scale. */
  readonly #weights: Float64Array;
  readonly #alpha: Float64Array;
  readonly #beta: Float64Array;

  constructor({ transitions, start, end }: ChainScores, emissions: Float32Array) {
    const tags = (this.#tags = start.length);
    const moves = (this.#moves = new Float64Array(transitions).map(Math.exp));
    const weights = (this.#weights = new Float64Array(emissions.length));
    const alpha = (this.#alpha = new Float64Array(emissions.length));
    const beta = (this.#beta = new Float64Array(emissions.length));
    let logPartition = 0;

    for (let row = 0; row < emissions.length; row += tags) {
      let largest = -Infinity;
      for (let tag = 0; tag < tags; tag++) largest = Math.max(largest, emissions[row + tag]);
      let scale = 0;
      for (let tag = 0; tag < tags; tag++) {
        let arriving = row === 0 ? Math.exp(start[tag]) : 0;
        if (row > 0)
          for (let from = 0; from < tags; from++)
            arriving += alpha[row - tags + from] * moves[from * tags + tag];
        weights[row + tag] = Math.exp(emissions[row + tag] - largest);
        scale += alpha[row + tag] = arriving * weights[row + tag];
      }
      for (let tag = 0; tag < tags; tag++) {
        alpha[row + tag] /= scale;
        weights[row + tag] /= scale;
      }
      logPartition += largest + Math.log(scale);
    }

    const lastRow = emissions.length - tags;
    const closing = end.reduce((sum, score, tag) => sum + alpha[lastRow + tag] * Math.exp(score), 0);
    this.logPartition = logPartition + Math.log(closing);
    for (let tag = 0; tag < tags; tag++) beta[lastRow + tag] = Math.exp(end[tag]) / closing;
    for (let row = lastRow; row > 0; row -= tags) {
      for (let tag = 0; tag < tags; tag++) {
        const onward = weights[row + tag] * beta[row + tag];
        for (let from = 0; from < tags; from++) beta[row - tags + from] += moves[from * tags + tag] * onward;
      }
    }
  }

  marginal(at: number, tag: number): number {
    return this.#alpha[at * this.#tags + tag] * this.#beta[at * this.#tags + tag];
  }

  /** The probability that the tags from position `first` on are those of `run`. */
  runProbability(first: number, run: number[]): number {
    const tags = this.#tags;
    let probability = this.#alpha[first * tags + run[0]];
    for (let step = 1; step < run.length; step++) {
      probability *=
        this.#moves[run[step - 1] * tags + run[step]] * this.#weights[(first + step) * tags + run[step]];
    }
    return probability * this.#beta[(first + run.length - 1) * tags + run[run.length - 1]];
  }

  /** Adds the probability of each move into position `at`. */
  addMoveMarginals(at: number, totals: Float32Array): void {
    const tags = this.#tags;
    for (let tag = 0; tag < tags; tag++) {
      const onward = this.#weights[at * tags + tag] * this.#beta[at * tags + tag];
      for (let from = 0; from < tags; from++) {
        totals[from * tags + tag] +=
          this.#alpha[(at - 1) * tags + from] * this.#moves[from * tags + tag] * onward;
      }
    }
  }
}

/** The best path. Ties go to the lowest tag. */
export function viterbi({ transitions, start, end }: ChainScores, emissions: Float32Array): Int32Array {
  const tags = start.length;
  const best = new Float64Array(emissions.length);
  const cameFrom = new Int32Array(emissions.length);
  for (let tag = 0; tag < tags; tag++) best[tag] = start[tag] + emissions[tag];
  for (let row = tags; row < emissions.length; row += tags) {
    for (let tag = 0; tag < tags; tag++) {
      let top = -Infinity;
      for (let from = 0; from < tags; from++) {
        const score = best[row - tags + from] + transitions[from * tags + tag];
        if (score > top) {
          top = score;
          cameFrom[row + tag] = from;
        }
      }
      best[row + tag] = top + emissions[row + tag];
    }
  }
  const path = new Int32Array(emissions.length / tags);
  const finals = best.slice(-tags).map((score, tag) => score + end[tag]);
  path[path.length - 1] = Math.max(0, finals.indexOf(Math.max(...finals)));
  for (let at = path.length - 1; at > 0; at--) path[at - 1] = cameFrom[at * tags + path[at]];
  return path;
}
