import { z } from 'zod';
import { UserError } from '../../../contract/errors.ts';
import { nestArrays, nestedArrays, type Bundle } from '../../common/bundle.ts';
import { rowIn } from '../../common/floats.ts';
import { normalise, type Normalisation } from '../../text/normalise.ts';
import type { SavedEmbedding } from '../embedding.ts';
import { addNgrams, type NgramTable } from './ngrams.ts';
import { packRows, packWords, unpackRows, unpackWords, type Precision } from './packing.ts';

/** A JavaScript Map holds at most 2²⁴ entries. */
export const MAX_WORDS = 16_000_000;
export const MAX_WIDTH = 10_000;
export const MAX_NGRAM_LENGTH = 100;

export interface WordVectorParts {
  /** Distinct, most frequent first. */
  words: string[];
  width: number;
  /** One row for each word; for fastText, already composed with the word's n-grams. */
  vectors: Float32Array;
  normalisation: Normalisation;
  ngrams?: NgramTable;
}

export interface Neighbour {
  word: string;
  /** Cosine. */
  similarity: number;
}

const ngramLength = z.number().int().min(0).max(MAX_NGRAM_LENGTH);
const metaSchema = z.object({
  width: z.number().int().min(1).max(MAX_WIDTH),
  normalisation: z.enum(['clinical', 'none']),
  ngrams: z.object({ shortest: ngramLength, longest: ngramLength, buckets: z.int32().min(1) }).optional(),
});

/** A static embedding: one vector for each known word. Returned rows are views, not to be changed. */
export class WordVectors {
  readonly words: string[];
  readonly width: number;
  readonly vectors: Float32Array;
  readonly normalisation: Normalisation;
  readonly ngrams: NgramTable | undefined;
  #rows: Map<string, number> | undefined;

  constructor(parts: WordVectorParts) {
    this.words = parts.words;
    this.width = parts.width;
    this.vectors = parts.vectors;
    this.normalisation = parts.normalisation;
    this.ngrams = parts.ngrams;
  }

  /** The row for a token as it is written in a note, or -1. */
  rowOf(token: string): number {
    if (this.normalisation === 'clinical') return this.#exactRow(normalise(token, 'clinical'));
    let row = this.#exactRow(token);
    if (row < 0) row = this.#exactRow(token.toLowerCase());
    // A vector file records no normalisation, and one that Chartmark exported has 100 but not 125.
    if (row < 0) row = this.#exactRow(normalise(token, 'clinical'));
    return row;
  }

  /** A token's row, else a vector composed from its n-grams, else null. */
  vectorOf(token: string): Float32Array | null {
    const row = this.rowOf(token);
    return row >= 0
      ? rowIn(this.vectors, row, this.width)
      : this.#spelled(normalise(token, this.normalisation));
  }

  /** As `vectorOf`, for exactly this spelling. */
  exactVector(word: string): Float32Array | null {
    const row = this.#exactRow(word);
    return row >= 0 ? rowIn(this.vectors, row, this.width) : this.#spelled(word);
  }

  /** The most similar other words, best first; none if the token has no vector. */
  neighbours(token: string, count: number): Neighbour[] {
    const target = this.vectorOf(token);
    const targetNorm = target ? Math.hypot(...target) : 0;
    if (!target || targetNorm === 0 || count < 1) return [];
    const { words, width, vectors } = this;
    const ownRow = this.rowOf(token);
    const best: Neighbour[] = [];
    for (let row = 0; row < words.length; row++) {
      let dot = 0;
      let squares = 0;
      for (let column = 0, at = row * width; column < width; column++, at++) {
        dot += target[column] * vectors[at];
        squares += vectors[at] * vectors[at];
      }
      if (row === ownRow || squares === 0) continue;
      const similarity = dot / (targetNorm * Math.sqrt(squares));
      const place = best.findLastIndex((other) => other.similarity >= similarity) + 1;
      if (place >= count) continue;
      best.splice(place, 0, { word: words[row], similarity });
      if (best.length > count) best.pop();
    }
    return best;
  }

  /** `int8` keeps one scale for each row, and takes a quarter of the room. */
  toBundle(precision: Precision = 'float32'): Bundle {
    const { width, normalisation, ngrams } = this;
    const scheme = ngrams && { shortest: ngrams.shortest, longest: ngrams.longest, buckets: ngrams.buckets };
    return {
      meta: { width, normalisation, ngrams: scheme },
      arrays: {
        ...nestArrays('words', packWords(this.words)),
        ...nestArrays('vectors', packRows(this.vectors, width, precision)),
        ...(ngrams &&
          nestArrays('ngrams', { stored: ngrams.stored, ...packRows(ngrams.vectors, width, precision) })),
      },
    };
  }

  toSaved(): SavedEmbedding {
    return { kind: 'static', width: this.width, words: this.words.length, bundle: this.toBundle() };
  }

  static fromBundle({ meta, arrays }: Bundle): WordVectors {
    const { width, normalisation, ngrams: scheme } = metaSchema.safeParse(meta).data ?? damaged();
    const words = unpackWords(nestedArrays('words', arrays)) ?? damaged();
    const vectors = unpackRows(nestedArrays('vectors', arrays), words.length, width) ?? damaged();
    if (!scheme) return new WordVectors({ words, width, vectors, normalisation });
    const { stored, ...rows } = nestedArrays('ngrams', arrays);
    if (!(stored instanceof Int32Array)) damaged();
    const ngrams = { ...scheme, stored, vectors: unpackRows(rows, stored.length, width) ?? damaged() };
    return new WordVectors({ words, width, vectors, normalisation, ngrams });
  }

  #exactRow(word: string): number {
    if (!this.#rows) {
      this.#rows = new Map();
      for (let row = this.words.length - 1; row >= 0; row--) this.#rows.set(this.words[row], row);
    }
    return this.#rows.get(word) ?? -1;
  }

  /** Null when no n-gram of the word was ever trained, since zeros would say nothing about it. */
  #spelled(word: string): Float32Array | null {
    if (!this.ngrams) return null;
    const sum = new Float32Array(this.width);
    const count = addNgrams(sum, word, this.ngrams);
    return sum.some((value) => value !== 0) ? sum.map((value) => value / count) : null;
  }
}

function damaged(): never {
  throw new UserError('damaged', 'The saved word vectors are damaged.');
}
