import type { Weights } from './network.ts';

/** The nth sample counts about as n³, so the average follows the last third or so of a run of any length. */
const RECENCY = 3;

/** A running average of a network's weights. It smooths out the noise that the last few batches leave in them. */
export class WeightAverage {
  #weights: Weights = {};
  #samples = 0;

  add(sample: Weights): void {
    const share = (RECENCY + 1) / (RECENCY + ++this.#samples);
    for (const [name, values] of Object.entries(sample)) {
      const average = (this.#weights[name] ??= new Float32Array(values.length));
      for (let at = 0; at < values.length; at++) average[at] += share * (values[at] - average[at]);
    }
  }

  read(): Weights {
    return structuredClone(this.#weights);
  }
}
