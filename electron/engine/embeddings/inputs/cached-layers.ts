import type { Monitor } from '../../common/monitor.ts';

/** A contextual embedding that training does not change. */
export interface FrozenLayers {
  readonly width: number;
  /** For each sentence, tokens × layers × width. */
  layers(sentences: string[][]): Promise<Float32Array[]>;
}

export interface CachedLayers extends FrozenLayers {
  fill(sentences: string[][], monitor: Monitor): Promise<void>;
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
export function cachedLayers(frozen: FrozenLayers, title: string, cache = memoryCache()): CachedLayers {
  return {
    width: frozen.width,
    async fill(sentences, monitor) {
      const missing = sentences
        .filter((sentence) => !cache.has(sentence))
        .sort((a, b) => a.length - b.length);
      for (let done = 0; done < missing.length; done += SENTENCES_AT_ONCE) {
        await monitor.progress(`Reading the notes with ${title}`, done, missing.length);
        const group = missing.slice(done, done + SENTENCES_AT_ONCE);
        if (!cache.put(group, await frozen.layers(group))) {
          return monitor.warn(
            `${title}'s output for this corpus is larger than the cache, so training is slower.`,
          );
        }
      }
    },
    async layers(sentences) {
      const cached = sentences.map((sentence) => cache.get(sentence));
      const missing = sentences.filter((_, index) => !cached[index]);
      const computed = missing.length > 0 ? await frozen.layers(missing) : [];
      let next = 0;
      return cached.map((layers) => layers ?? computed[next++]);
    },
  };
}
