// Which vector a token reads. Training and extraction share this, so it needs no TensorFlow.
import type { InputSettings, UnknownWords } from '../../../contract/learning/settings.ts';
import type { Bundle } from '../../common/bundle.ts';
import { normalise } from '../../text/normalise.ts';
import type { InputUse } from '../inputs/input.ts';
import type { OnnxEmbedding, WeightReader } from '../inputs/onnx-input.ts';
import { WordVectors } from './word-vectors.ts';

/** In a tagger's own table of word vectors. The tuned words follow it. */
export const UNKNOWN_ROW = 0;
const MIN_COUNT_TO_TUNE = 5;

/** The clean-up of Hofer et al. */
export function cleaned(token: string): string {
  const characters = token.replace(/["“”]/g, '');
  let start = 0;
  let end = characters.length;
  while (start < end && "'‘’+".includes(characters[start])) start++;
  while (end > start && "'‘’:;.-".includes(characters[end - 1])) end--;
  return characters.slice(start, end) || token;
}

/** The look-up gives a row of the tagger's own table, or else a frozen vector. */
export function wordLookup(
  vectors: WordVectors,
  tunedWords: string[],
  { cleanUnknown, composeUnknown }: InputSettings,
): (token: string) => number | Float32Array {
  const rowOfWord = new Map(tunedWords.map((word, index) => [word, index + 1]));
  const listed = (token: string): number | Float32Array | null =>
    rowOfWord.get(normalise(token, vectors.normalisation)) ??
    (vectors.rowOf(token) >= 0 ? vectors.vectorOf(token) : null);
  return (token) =>
    listed(token) ??
    (cleanUnknown ? listed(cleaned(token)) : null) ??
    (composeUnknown ? vectors.vectorOf(token) : null) ??
    UNKNOWN_ROW;
}

export function onnxVectors(bundle: Bundle, use: InputUse, weights: WeightReader): OnnxEmbedding {
  const vectors = WordVectors.fromBundle(bundle);
  const { width } = vectors;
  const table = weights(`${use.name}.rows`, (use.tunedWords.length + 1) * width);
  const lookUp = wordLookup(vectors, use.tunedWords, use.settings);
  const rowOf = (found: number | Float32Array): Float32Array =>
    typeof found === 'number' ? table.subarray(found * width, (found + 1) * width) : found;
  const rows = (tokens: string[]): Float32Array[] => tokens.map((token) => rowOf(lookUp(token)));
  return { width, columns: async () => ({ width, rows }) };
}

/** The words that are frequent enough in a tagger's training data to get a trainable row. */
export function frequentWords(vectors: WordVectors, sentences: string[][]): string[] {
  const counts = new Map<string, number>();
  for (const token of sentences.flat()) {
    const word = normalise(token, vectors.normalisation);
    counts.set(word, (counts.get(word) ?? 0) + 1);
  }
  return [...counts].filter(([, count]) => count >= MIN_COUNT_TO_TUNE).map(([word]) => word);
}

export function countUnknown(vectors: WordVectors, tokens: string[]): UnknownWords {
  const counted = (some: string[]): UnknownWords['before'] => ({
    tokens: some.length,
    types: new Set(some).size,
  });
  const before = tokens.filter((token) => vectors.rowOf(token) < 0);
  const after = before.filter((token) => vectors.rowOf(cleaned(token)) < 0);
  return { ...counted(tokens), before: counted(before), after: counted(after) };
}
