import type { ModelSummary } from '../../../contract/learning.ts';
import type { Random } from '../../common/random.ts';
import { Table, type Trainable } from '../../nn/parameter.ts';
import type { Input, InputPass } from './input.ts';

const LAYERS = 3;
const PARTS = ['ELMo spelling layer', 'ELMo layer 1', 'ELMo layer 2', 'Word vectors'];

/** A frozen ELMo, or a cache in front of one. */
export interface FrozenLayers {
  readonly width: number;
  /** For each sentence, tokens × 3 × width. */
  layers(sentences: string[][]): Promise<Float32Array[]>;
}

/**
 * γ · Σ softmax(w)ₖ · partₖ, over ELMo's three layers. In a mixture, word vectors repeated to ELMo's
 * width are a fourth part under the same softmax.
 */
export class ElmoInput implements Input {
  readonly width: number;
  readonly parameters: Trainable[];
  readonly #elmo: FrozenLayers;
  readonly #mixed: Input | null;
  readonly #logits: Table;
  readonly #scale: Table;

  constructor(name: string, elmo: FrozenLayers, mixed: Input | null) {
    this.width = elmo.width;
    this.#elmo = elmo;
    this.#mixed = mixed;
    this.#logits = new Table(`${name}.logits`, new Float32Array(mixed ? LAYERS + 1 : LAYERS));
    this.#scale = new Table(`${name}.scale`, Float32Array.of(1));
    this.parameters = [this.#logits, this.#scale, ...(mixed?.parameters ?? [])];
  }

  async forward(sentences: string[][], random: Random | null): Promise<InputPass> {
    const { width } = this;
    const words = await this.#mixed?.forward(sentences, random);
    const wordWidth = this.#mixed?.width ?? width;
    const layers = await this.#elmo.layers(sentences);
    const shares = this.#shares();
    const [scale] = this.#scale.values;
    const values = new Float32Array(sentences.flat().length * width);

    /** Visits every stretch of a part, with where in `values` it is added. */
    const eachStretch = (
      visit: (part: number, stretch: Float32Array, at: number, token: number) => void,
    ): void => {
      let token = 0;
      for (const sentence of layers) {
        for (let from = 0; from < sentence.length; token++) {
          for (let part = 0; part < LAYERS; part++)
            visit(part, sentence.subarray(from, (from += width)), token * width, token);
          const word = words?.values.subarray(token * wordWidth, (token + 1) * wordWidth);
          if (word)
            for (let tile = 0; tile < width; tile += wordWidth)
              visit(LAYERS, word, token * width + tile, token);
        }
      }
    };

    eachStretch((part, stretch, at) => {
      const weight = scale * shares[part];
      for (let column = 0; column < stretch.length; column++) values[at + column] += weight * stretch[column];
    });

    const backward = (gradient: Float32Array): void => {
      const agreement = shares.map(() => 0);
      const wordGradient = new Float32Array(words?.values.length ?? 0);
      eachStretch((part, stretch, at, token) => {
        let dot = 0;
        for (let column = 0; column < stretch.length; column++)
          dot += gradient[at + column] * stretch[column];
        agreement[part] += dot;
        if (part < LAYERS) return;
        for (let column = 0; column < wordWidth; column++) {
          wordGradient[token * wordWidth + column] += scale * shares[part] * gradient[at + column];
        }
      });
      const mean = agreement.reduce((sum, value, part) => sum + shares[part] * value, 0);
      this.#scale.gradient()[0] += mean;
      shares.forEach(
        (share, part) => (this.#logits.gradient()[part] += scale * share * (agreement[part] - mean)),
      );
      words?.backward(wordGradient);
    };
    return { values, backward };
  }

  mixture(): ModelSummary['mixture'] {
    return this.#shares().map((weight, index) => ({ part: PARTS[index], weight }));
  }

  #shares(): number[] {
    const largest = Math.max(...this.#logits.values);
    const weights = Array.from(this.#logits.values, (logit) => Math.exp(logit - largest));
    const total = weights.reduce((sum, weight) => sum + weight);
    return weights.map((weight) => weight / total);
  }
}
