import type * as tf from '@tensorflow/tfjs';
import type { ModelSummary } from '../../../contract/learning/settings.ts';
import type { Random } from '../../common/random.ts';
import type { Parameter } from '../../nn/parameter.ts';

export interface InputPass {
  /** One row a token, sentence after sentence. */
  output: tf.Tensor2D;
  backward(gradient: tf.Tensor2D): void;
}

/** The one interface through which every tagger reads any embedding or combination. */
export interface Input {
  readonly width: number;
  readonly parameters: Parameter[];
  /** Tokens come as they are written. `random` is given in training only. Tensors belong to the caller's scope. */
  forward(sentences: string[][], random: Random | null): Promise<InputPass>;
  mixture(): Promise<ModelSummary['mixture']>;
}
