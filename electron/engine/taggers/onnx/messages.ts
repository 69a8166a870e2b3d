// What passes between the main thread and whichever thread runs the network. All of it can be cloned.
import type { StateInput } from '../../embeddings/inputs/onnx-input.ts';
import type { WordModel } from '../architecture.ts';
import type { Decoding } from '../outputs.ts';

/** All that is known of some distinct tokens out of context, a row each. */
export interface TokenTable {
  values: Float32Array<ArrayBuffer>;
  width: number;
}

export interface OnnxModel {
  /** The network, as ONNX. */
  model: Uint8Array;
  words?: WordModel;
  decoding: Decoding;
  /** Its states, and the sentences that it reads to reach the state that every other starts from. */
  priming?: { states: StateInput[]; table: TokenTable; sentences: number[][] };
}

/** Sentences to tag. Each token is three numbers: its row in the table, its start and its end. */
export interface Pool {
  table: TokenTable;
  tokens: Int32Array<ArrayBuffer>;
  lengths: Int32Array<ArrayBuffer>;
}
