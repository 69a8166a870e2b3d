// What a model knows of a token out of context, such as its word vector and its spelling. The main thread works
// it out once for each distinct token, so the threads that run the network hold no vocabulary.
import { LRUCache } from 'lru-cache';
import { concatenated } from '../../common/floats.ts';
import type { Columns } from '../../embeddings/inputs/onnx-input.ts';
import type { TokenTable } from './messages.ts';
import type { SavedTagger } from './saved-tagger.ts';

const CACHE_BYTES = 48 * 2 ** 20;
const ENTRY_BYTES = 300;

export class TokenFeatures {
  /** The columns of each of the model's embeddings, in order, and then the architecture's own. */
  readonly widths: number[];
  readonly #width: number;
  readonly #sources: Columns[];
  readonly #cache = new LRUCache<string, Float32Array>({
    maxSize: CACHE_BYTES,
    sizeCalculation: (row) => row.byteLength + ENTRY_BYTES,
  });

  private constructor(sources: Columns[]) {
    this.#sources = sources;
    this.widths = sources.map(({ width }) => width);
    this.#width = this.widths.reduce((sum, width) => sum + width);
  }

  static async open(tagger: SavedTagger, threads: number): Promise<TokenFeatures> {
    const sources: Columns[] = [];
    for (const part of tagger.embeddings.parts) sources.push(await part.columns(threads));
    return new TokenFeatures([...sources, ...(await tagger.architecture.open(tagger))]);
  }

  async table(tokens: string[], pause: () => Promise<void>): Promise<TokenTable> {
    const cached = tokens.map((token) => this.#cache.get(token));
    const missing = tokens.filter((_, index) => !cached[index]);
    const columns: Float32Array[][] = [];
    for (const source of this.#sources) columns.push(await source.rows(missing, pause));
    const made = missing.map((_, index) => concatenated(columns.map((rows) => rows[index])));
    // A token can be a slice of its note, which would then stay in memory for as long as the key.
    structuredClone(missing).forEach((token, index) => this.#cache.set(token, made[index]));
    let next = 0;
    return { values: concatenated(cached.map((row) => row ?? made[next++])), width: this.#width };
  }

  /** Columns that lead to no state are left at zero. */
  primer(): { table: TokenTable; sentences: number[][] } {
    const { rows, sentences } = this.#sources.find(({ primer }) => primer)!.primer!;
    const pieces = rows.flatMap((_, row) =>
      this.#sources.map(({ primer, width }) => primer?.rows[row] ?? new Float32Array(width)),
    );
    return { table: { values: concatenated(pieces), width: this.#width }, sentences };
  }

  async close(): Promise<void> {
    for (const source of this.#sources) await source.close?.();
  }
}
