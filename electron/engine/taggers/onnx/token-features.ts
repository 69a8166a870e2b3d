// What a model knows of a token out of context, such as its word vector and its spelling. The main thread works
// it out once for each distinct token, so the threads that run the network hold no vocabulary.
import { LRUCache } from 'lru-cache';
import type { Columns } from '../../embeddings/inputs/onnx-input.ts';
import type { TokenTable } from './messages.ts';
import type { SavedTagger } from './saved-tagger.ts';

const CACHE_BYTES = 48 * 2 ** 20;
const ENTRY_BYTES = 300;

function tableOf(rows: Float32Array[], width: number): TokenTable {
  const values = new Float32Array(rows.length * width);
  rows.forEach((row, index) => values.set(row, index * width));
  return { values, width };
}

export class TokenFeatures {
  /** The columns of each of the model's embeddings, in order, and then the architecture's own. */
  readonly widths: number[];
  readonly #sources: Columns[];
  readonly #cache = new LRUCache<string, Float32Array>({
    maxSize: CACHE_BYTES,
    sizeCalculation: (row) => row.byteLength + ENTRY_BYTES,
  });

  private constructor(sources: Columns[]) {
    this.#sources = sources;
    this.widths = sources.map(({ width }) => width);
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
    const made = missing.map((_, index) => this.#joined(columns.map((rows) => rows[index])));
    // A token can be a slice of its note, which would then stay in memory for as long as the key.
    structuredClone(missing).forEach((token, index) => this.#cache.set(token, made[index]));
    let next = 0;
    return tableOf(
      cached.map((row) => row ?? made[next++]),
      this.#width,
    );
  }

  /** Columns that lead to no state are left at zero. */
  primer(): { table: TokenTable; sentences: number[][] } {
    const { rows, sentences } = this.#sources.find(({ primer }) => primer)!.primer!;
    const joined = rows.map((_, row) =>
      this.#joined(this.#sources.map(({ primer, width }) => primer?.rows[row] ?? new Float32Array(width))),
    );
    return { table: tableOf(joined, this.#width), sentences };
  }

  async close(): Promise<void> {
    for (const source of this.#sources) await source.close?.();
  }

  get #width(): number {
    return this.widths.reduce((sum, width) => sum + width);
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
