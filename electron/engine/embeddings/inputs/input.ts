import type { ModelSummary } from '../../../contract/learning.ts';
import type { Random } from '../../common/random.ts';
import type { Trainable } from '../../nn/parameter.ts';

export interface InputPass {
  /** One row a token, sentence after sentence. */
  values: Float32Array;
  backward(gradient: Float32Array): void;
}

/** The one interface through which every tagger reads any embedding or combination. */
export interface Input {
  readonly width: number;
  readonly parameters: Trainable[];
  /** Tokens come as they are written. `random` is given in training only, for dropout. */
  forward(sentences: string[][], random: Random | null): Promise<InputPass>;
  mixture(): ModelSummary['mixture'];
}
