import type { Monitor } from '../../common/monitor.ts';

/** A frozen contextual embedding, or a cache in front of one. */
export interface FrozenLayers {
  readonly width: number;
  /** For each sentence, tokens × layers × width. */
  layers(sentences: string[][]): Promise<Float32Array[]>;
}

/** Keeps one embedding's output by sentence. It may forget any entry. */
export interface LayerCache {
  has(sentence: string[]): boolean;
  get(sentence: string[]): Float32Array | null;
  /** Returns false when there is no room for more. */
  put(sentences: string[][], layers: Float32Array[]): boolean;
}

const SENTENCES_AT_ONCE = 256;
const MEMORY_CACHE_BYTES = 512 * 2 ** 20;

function memoryCache(): LayerCache {
  const kept = new Map<string, Float32Array>();
  let bytes = 0;
  return {
    has: (sentence) => kept.has(JSON.stringify(sentence)),
    get: (sentence) => kept.get(JSON.stringify(sentence)) ?? null,
    put: (sentences, layers) =>
      layers.every(
        (own, index) =>
          (bytes += own.byteLength) <= MEMORY_CACHE_BYTES && kept.set(JSON.stringify(sentences[index]), own),
      ),
  };
}

/** Frozen layers never change, so each epoch and each later tagger can read them back. */
export class CachedLayers implements FrozenLayers {
  readonly width: number;
  readonly #frozen: FrozenLayers;
  readonly #title: string;
  readonly #cache: LayerCache;

  constructor(frozen: FrozenLayers, title: string, cache = memoryCache()) {
    this.width = frozen.width;
    this.#frozen = frozen;
    this.#title = title;
    this.#cache = cache;
  }

  async fill(sentences: string[][], monitor: Monitor): Promise<void> {
    const missing = sentences
      .filter((sentence) => !this.#cache.has(sentence))
      .sort((a, b) => a.length - b.length);
    for (let done = 0; done < missing.length; done += SENTENCES_AT_ONCE) {
      await monitor.progress(`Reading the notes with ${this.#title}`, done, missing.length);
      const group = missing.slice(done, done + SENTENCES_AT_ONCE);
      if (!this.#cache.put(group, await this.#frozen.layers(group))) {
        return monitor.warn(
          `${this.#title}'s output for this corpus is larger than the cache, so training is slower.`,
        );
      }
    }
  }

  async layers(sentences: string[][]): Promise<Float32Array[]> {
    const cached = sentences.map((sentence) => this.#cache.get(sentence));
    const missing = sentences.filter((_, index) => !cached[index]);
    const computed = missing.length > 0 ? await this.#frozen.layers(missing) : [];
    let next = 0;
    return cached.map((layers) => layers ?? computed[next++]);
  }
}
