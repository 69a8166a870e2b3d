// What an architecture provides: all that lies between a sentence's words and the output layers.
import type { z } from 'zod';
import type { RequestOf } from '../../contract/jobs.ts';
import type { Precision, Recipe, SharedSettings } from '../../contract/learning/settings.ts';
import type { Random } from '../common/random.ts';
import type { Strategy } from '../embeddings/expression.ts';
import type { Input, InputPart } from '../embeddings/inputs/input.ts';
import type {
  Columns,
  GraphInputs,
  OnnxEmbedding,
  StateInput,
  WeightReader,
} from '../embeddings/inputs/onnx-input.ts';
import type { Parameter } from '../nn/parameter.ts';
import type { Layer } from '../nn/pass.ts';
import type { Graph, Value } from '../onnx/graph.ts';
import type { SegmenterEdition } from '../text/segment.ts';
import type { Source, Weights } from './weights.ts';

/** Every command loads the table of these, so `build`, `open` and `toOnnx` import what they need when they are called. */
export interface Architecture<Settings extends SharedSettings = SharedSettings> {
  recipes: Recipe[];
  segmenter: SegmenterEdition;
  /** The settings of a saved model. */
  schema: z.ZodType<Settings>;
  /** With random weights, on TensorFlow. */
  build(embeddings: Strategy<InputPart>, settings: Settings, random: Random): Promise<Encoder>;
  /** For ONNX Runtime: what it reads of each distinct token, beside the columns of its embeddings. */
  open(saved: SavedNetwork<Settings>): Promise<Columns[]>;
  toOnnx(
    graph: Graph,
    saved: SavedNetwork<Settings>,
    inputs: GraphInputs,
    precision: Precision,
  ): Promise<OnnxEncoder>;
  /** How many numbers it gives the output layers for each token. */
  width(settings: Settings): number;
  /** About how many weights a token meets, and the other settings that change the time of an update. */
  cost(settings: Settings): { weights: number; variant?: unknown };
  /** Why the request cannot start from a model with these settings, if it cannot. */
  obstacle(request: Pick<RequestOf<'train'>, 'recipe' | 'settings'>, source: Settings): string | null;
  /** The source's tuned words are the first of the target's. The output layers are left alone. */
  copyLayers(source: Source, into: Weights): void;
}

export interface Encoder {
  input: Input;
  width: number;
  /** Apart from the input's. */
  parameters: Parameter[];
  /** For a batch of sentences of these lengths. `random` is given in training only. */
  layers(lengths: number[], random: Random | null): Layer[];
}

export interface SavedNetwork<Settings = SharedSettings> {
  settings: Settings;
  embeddings: Strategy<OnnxEmbedding>;
  weights: WeightReader;
}

export interface OnnxEncoder {
  /** Steps × sentences × width. */
  output: Value;
  states: StateInput[];
  words?: WordModel;
}

/** A first step that reads one word at a time, from `table` to `rows`. The graph is then given these, cached, as its table. */
export interface WordModel {
  model: Uint8Array;
  rowsEach: number;
  width: number;
}
