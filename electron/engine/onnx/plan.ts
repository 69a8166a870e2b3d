// What passes between the main thread and whichever thread runs the network. All of it can be cloned.
import type { Decoding } from '../taggers/outputs.ts';

/** An input of the graph that holds part of an ELMo's starting state. */
export interface StateInput {
  name: string;
  size: number;
  direction: number;
}

/** The graph's output with that state as the last step leaves it. */
export const endOf = ({ name }: StateInput): string => `${name}/end`;

/** All that is known of some distinct tokens out of context, a row each. */
export interface TokenTable {
  values: Float32Array<ArrayBuffer>;
  width: number;
}

export interface Plan {
  /** The network, as ONNX. */
  model: Uint8Array;
  /** Without ELMo: the part of the network that reads one word at a time, and the width of its rows. */
  words: { model: Uint8Array; width: number } | null;
  decoding: Decoding;
  /** Tokens in a batch, with their padding. */
  batchSlots: number;
  /** For ELMo: its states, and for each direction the rows that it reads to reach the state that sentences start from. */
  priming: { states: StateInput[]; table: TokenTable; readings: number[][] } | null;
}

/** Sentences to tag. Each token is three numbers: its row in the table, its start and its end. */
export interface Pool {
  table: TokenTable;
  tokens: Int32Array<ArrayBuffer>;
  lengths: Int32Array<ArrayBuffer>;
}
