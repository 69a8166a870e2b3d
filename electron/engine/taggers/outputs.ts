// What a saved model tags with: its own output layer and, if it gives medications, a second over the same encoder.
import { concatenated, rowIn } from '../common/floats.ts';
import type { WeightReader } from '../embeddings/inputs/onnx-input.ts';
import { chainScores, type ChainScores } from '../nn/crf.ts';
import type { Span } from '../text/document.ts';
import { architectures } from './architectures.ts';
import { Decoder, tagCount, type SpanDecoder } from './bio.ts';
import { withMedications } from './medication-output.ts';
import type { SavedModel } from './saved-model.ts';
import { headPrefix } from './weights.ts';

/** It can be cloned, and so sent to a worker. */
export interface Decoding {
  /** `scores` is null for a softmax. */
  outputs: { labels: string[]; scores: ChainScores | null }[];
  leastConfidence: number;
}

/** The layers side by side, so that one product gives a token's scores for both. */
export interface OutputLayer {
  matrix: Float32Array;
  bias: Float32Array;
  decoding: Decoding;
}

/** Each part has `rows` rows. */
function sideBySide(parts: Float32Array[], rows: number): Float32Array {
  const piecesOf = (row: number): Float32Array[] => parts.map((part) => rowIn(part, row, part.length / rows));
  return concatenated([...Array(rows).keys()].flatMap(piecesOf));
}

export function outputLayerOf(
  { architecture, summary, alongsideLabels, givesMedications }: SavedModel,
  weights: WeightReader,
): OutputLayer {
  const { decoder, leastConfidence } = summary.settings;
  const width = architectures[architecture].width(summary.settings);
  const labelSets = [summary.labels, ...alongsideLabels.slice(0, givesMedications ? 1 : 0)];
  const layers = labelSets.map((labels, head) => {
    const prefix = headPrefix(head);
    const tags = tagCount(labels);
    return {
      labels,
      matrix: weights(`${prefix}emission.weights`, width * tags),
      bias: weights(`${prefix}emission.bias`, tags),
      scores: decoder === 'crf' ? chainScores(weights(`${prefix}crf.scores`, (tags + 2) * tags), tags) : null,
    };
  });
  const matrices = layers.map(({ matrix }) => matrix);
  return {
    matrix: sideBySide(matrices, width),
    bias: concatenated(layers.map(({ bias }) => bias)),
    decoding: { outputs: layers.map(({ labels, scores }) => ({ labels, scores })), leastConfidence },
  };
}

function columnsOf(scores: Float32Array, tokens: number, from: number, count: number): Float32Array {
  const columns = new Float32Array(tokens * count);
  const width = scores.length / tokens;
  for (let token = 0; token < tokens; token++)
    for (let tag = 0; tag < count; tag++) columns[token * count + tag] = scores[token * width + from + tag];
  return columns;
}

export function decoderOf({ outputs: [own, second], leastConfidence }: Decoding): SpanDecoder {
  const entities = new Decoder(own.labels, own.scores, leastConfidence);
  if (!second) return entities;
  const medications = new Decoder(second.labels, second.scores);
  return {
    tags: entities.tags + medications.tags,
    spans(sentence, scores): Span[] {
      const read = (decoder: Decoder, from: number): Span[] =>
        decoder.spans(sentence, columnsOf(scores, sentence.length, from, decoder.tags));
      return withMedications(read(entities, 0), read(medications, entities.tags));
    },
  };
}
