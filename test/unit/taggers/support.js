import { Random } from '../../../electron/engine/common/random.ts';
import { elmoReader } from '../../../electron/engine/embeddings/elmo/embedding.ts';
import { staticReader } from '../../../electron/engine/embeddings/static/reader.ts';
import { bilstmEncoder } from '../../../electron/engine/taggers/bilstm-crf/encoder.ts';
import { Network } from '../../../electron/engine/taggers/network.ts';

export const vectorsPart = (vectors, tunedWords = []) => ({ reader: staticReader(vectors), tunedWords });
export const elmoPart = (elmo) => ({ reader: elmoReader(elmo), tunedWords: [] });

export function bilstmNetwork(labels, embeddings, settings, { random = new Random(0), alongside } = {}) {
  return new Network(labels, bilstmEncoder(embeddings, settings, random), settings, random, alongside);
}
