import type * as tf from '@tensorflow/tfjs';
import type { InputSettings, ModelSummary, UnknownWords } from '../../../contract/learning/settings.ts';
import type { Monitor } from '../../common/monitor.ts';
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
  /** The learned share of each layer, where there are several. */
  mixture?(): Promise<ModelSummary['mixture']>;
}

/** How one tagger uses one embedding. */
export interface InputUse {
  /** Starts the names of the weights that the tagger learns for it. */
  name: string;
  /** The words that have a vector of the tagger's own. */
  tunedWords: string[];
  settings: InputSettings;
}

/** An embedding that is ready for taggers to read on TensorFlow. */
export interface Reader {
  /** `mixed` is given to a contextual embedding only, as one more layer. */
  input(use: InputUse, random: Random, mixed?: Input): Input;
  /** In place of the tagger's `outerDropout`. */
  dropout?: number;
  wordsToTune?(sentences: string[][]): string[];
  unknownWords?(tokens: string[]): UnknownWords;
  /** Works out and keeps its output for sentences that will be read many times. */
  fillCache?(sentences: string[][], monitor: Monitor): Promise<void>;
}

export type InputPart = { reader: Reader } & Pick<InputUse, 'tunedWords'>;
