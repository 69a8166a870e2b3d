// What a model knows of a token out of context: its word vector, its spelling, ELMo's encoding of it. The main
// thread works it out once for each distinct token, so the threads that run the network hold no vocabulary.
import { LRUCache } from 'lru-cache';
import type { SavedElmo } from '../embeddings/elmo/saved.ts';
import { PRIMER, PRIMER_REPEATS, SENTENCE_END, SENTENCE_START, spell } from '../embeddings/elmo/spelling.ts';
import { normalise } from '../text/normalise.ts';
import { ElmoEncoder } from './elmo-encoder.ts';
import type { TokenTable } from './plan.ts';
import { columnLimits, GUARD_COLUMNS, guardedRow } from './quantise.ts';
import type { SavedPart, SavedTagger } from './saved-tagger.ts';

const CACHE_BYTES = 48 * 2 ** 20;
const ENTRY_BYTES = 300;
/** The range of each column is taken from the commonest words, and from as many spread over the rest. */
const SAMPLED_WORDS = 1000;

type Pause = () => Promise<void>;

/** Some of the columns. */
interface Source {
  width: number;
  rows(tokens: string[], pause: Pause): Float32Array[] | Promise<Float32Array[]>;
  /** Tokens that between them show how large each number gets. */
  sample: string[];
  /** ELMo's rows for the start and the end of a sentence. */
  markers?: Float32Array[];
  close?(): Promise<void>;
}

const carryOn: Pause = () => Promise.resolve();

function wordSource(part: SavedPart & { kind: 'static' }, { weights }: SavedTagger): Source {
  const { name, width, vectors, tunedWords } = part;
  const table = weights(`${name}.rows`, (tunedWords.length + 1) * width);
  const rowOfWord = new Map(tunedWords.map((word, index) => [word, index + 1]));
  const learned = (row: number): Float32Array => table.subarray(row * width, (row + 1) * width);
  const stride = Math.ceil(vectors.words.length / SAMPLED_WORDS);
  return {
    width,
    rows: (tokens) =>
      tokens.map((token) => {
        const tuned = rowOfWord.get(normalise(token, vectors.normalisation));
        return tuned === undefined ? (vectors.vectorOf(token) ?? learned(0)) : learned(tuned);
      }),
    // No word is empty, so the first stands for those that are unknown.
    sample: [
      '',
      ...tunedWords,
      ...vectors.words.filter((_, row) => row < SAMPLED_WORDS || row % stride === 0),
    ],
  };
}

async function elmoSource({ elmo }: SavedPart & { kind: 'elmo' }, threads: number): Promise<Source> {
  const { options, normalisation } = elmo;
  return encoderSource(await ElmoEncoder.open(elmo, threads), { options, normalisation });
}

/** Apart from `elmoSource`, so that these functions do not keep ELMo's arrays alive. */
async function encoderSource(
  encoder: ElmoEncoder,
  { options, normalisation }: Omit<SavedElmo, 'arrays'>,
): Promise<Source> {
  return {
    width: options.lstm.projection_dim,
    rows: (tokens, pause) =>
      encoder.encode(
        tokens.map((token) => spell(normalise(token, normalisation), options)),
        pause,
      ),
    sample: [],
    markers: await encoder.encode([SENTENCE_START, SENTENCE_END], carryOn),
    close: () => encoder.close(),
  };
}

function tableOf(rows: Float32Array[], width: number): TokenTable {
  const values = new Float32Array(rows.length * width);
  rows.forEach((row, index) => values.set(row, index * width));
  return { values, width };
}

export class TokenFeatures {
  /** The columns of each of the model's embeddings, in order. */
  readonly widths: number[];
  readonly #sources: Source[];
  readonly #cache = new LRUCache<string, Float32Array>({
    maxSize: CACHE_BYTES,
    sizeCalculation: (row) => row.byteLength + ENTRY_BYTES,
  });
  #limits: Float32Array | null = null;

  private constructor(sources: Source[]) {
    this.#sources = sources;
    this.widths = sources.map(({ width }) => width);
  }

  static async open(tagger: SavedTagger, threads: number): Promise<TokenFeatures> {
    const sources: Source[] = [];
    for (const part of tagger.parts)
      sources.push(part.kind === 'elmo' ? await elmoSource(part, threads) : wordSource(part, tagger));
    return new TokenFeatures(sources);
  }

  /** From now on rows are made fit for an int8 layer, as `guardedRow` says. Call it before `table`. */
  async fixRange(): Promise<Float32Array> {
    const sample = this.#sources.flatMap(({ sample }) => sample);
    const columns = await Promise.all(this.#sources.map((source) => source.rows(sample, carryOn)));
    return (this.#limits = this.#joined(columns.map(columnLimits)));
  }

  async table(tokens: string[], pause: Pause): Promise<TokenTable> {
    const cached = tokens.map((token) => this.#cache.get(token));
    const missing = tokens.filter((_, index) => !cached[index]);
    const made = await this.#rows(missing, pause);
    // A token can be a slice of its note, which would then stay in memory for as long as the key.
    structuredClone(missing).forEach((token, index) => this.#cache.set(token, made[index]));
    let next = 0;
    return tableOf(
      cached.map((row) => row ?? made[next++]),
      this.#width + (this.#limits ? GUARD_COLUMNS.length : 0),
    );
  }

  /** The primer between markers, once for each direction. Both are in writing order, as sentences are. */
  async primer(): Promise<{ table: TokenTable; readings: number[][] }> {
    const markers = [0, 1].map((side) =>
      this.#joined(this.#sources.map(({ markers, width }) => markers?.[side] ?? new Float32Array(width))),
    );
    const words = PRIMER.map((_, index) => markers.length + index);
    return {
      table: tableOf([...markers, ...(await this.#rows(PRIMER, carryOn))], this.#width),
      readings: [0, 1].map((marker) => [
        ...Array(PRIMER_REPEATS)
          .fill([marker, ...words])
          .flat(),
        marker,
      ]),
    };
  }

  async close(): Promise<void> {
    for (const source of this.#sources) await source.close?.();
  }

  get #width(): number {
    return this.widths.reduce((sum, width) => sum + width);
  }

  async #rows(tokens: string[], pause: Pause): Promise<Float32Array[]> {
    const columns: Float32Array[][] = [];
    for (const source of this.#sources) columns.push(await source.rows(tokens, pause));
    return tokens.map((_, index) => {
      const row = this.#joined(columns.map((rows) => rows[index]));
      return this.#limits ? guardedRow(row, this.#limits) : row;
    });
  }

  #joined(pieces: Float32Array[]): Float32Array {
    const row = new Float32Array(this.#width);
    let at = 0;
    for (const piece of pieces) {
      row.set(piece, at);
      at += piece.length;
    }
    return row;
  }
}
