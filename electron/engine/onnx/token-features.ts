// What a model knows of a token out of context: its word vector, its spelling, ELMo's encoding of it. The main
// thread works it out once for each distinct token, so the threads that run the network hold no vocabulary.
import { LRUCache } from 'lru-cache';
import type { SavedElmo } from '../embeddings/elmo/saved.ts';
import { PRIMER, PRIMER_REPEATS, SENTENCE_END, SENTENCE_START, spell } from '../embeddings/elmo/spelling.ts';
import { wordLookup } from '../embeddings/inputs/word-lookup.ts';
import { normalise } from '../text/normalise.ts';
import { ElmoEncoder } from './elmo-encoder.ts';
import type { TokenTable } from './plan.ts';
import type { SavedPart, SavedTagger } from './saved-tagger.ts';
import { spellingEncoder } from './spelling-encoder.ts';

const CACHE_BYTES = 48 * 2 ** 20;
const ENTRY_BYTES = 300;

type Pause = () => Promise<void>;

/** Some of the columns. */
interface Source {
  width: number;
  rows(tokens: string[], pause: Pause): Float32Array[] | Promise<Float32Array[]>;
  /** ELMo's rows for the start and the end of a sentence. */
  markers?: Float32Array[];
  close?(): Promise<void>;
}

const carryOn: Pause = () => Promise.resolve();

function wordSource(part: SavedPart & { kind: 'static' }, { summary, weights }: SavedTagger): Source {
  const { name, width, vectors, tunedWords } = part;
  const table = weights(`${name}.rows`, (tunedWords.length + 1) * width);
  const lookUp = wordLookup(vectors, tunedWords, summary.settings);
  return {
    width,
    rows: (tokens) =>
      tokens.map((token) => {
        const found = lookUp(token);
        return typeof found === 'number' ? table.subarray(found * width, (found + 1) * width) : found;
      }),
  };
}

function spellingSource(tagger: SavedTagger): Source {
  const { width, encode } = spellingEncoder(tagger);
  return { width, rows: (tokens) => tokens.map(encode) };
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
  /** The columns of each of the model's embeddings, in order, and then those of the spelling. */
  readonly widths: number[];
  readonly #sources: Source[];
  readonly #cache = new LRUCache<string, Float32Array>({
    maxSize: CACHE_BYTES,
    sizeCalculation: (row) => row.byteLength + ENTRY_BYTES,
  });

  private constructor(sources: Source[]) {
    this.#sources = sources;
    this.widths = sources.map(({ width }) => width);
  }

  static async open(tagger: SavedTagger, threads: number): Promise<TokenFeatures> {
    const sources: Source[] = [];
    for (const part of tagger.parts)
      sources.push(part.kind === 'elmo' ? await elmoSource(part, threads) : wordSource(part, tagger));
    if (tagger.summary.settings.characterFilters > 0) sources.push(spellingSource(tagger));
    return new TokenFeatures(sources);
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
      this.#width,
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
    return tokens.map((_, index) => this.#joined(columns.map((rows) => rows[index])));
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
