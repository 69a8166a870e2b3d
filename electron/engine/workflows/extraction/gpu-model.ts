// A model that tags on the GPU, and falls back to smaller batches or the processor if that fails.
import type { Device } from '../../../contract/learning/settings.ts';
import type { Monitor } from '../../common/monitor.ts';
import { shareAfter } from '../../nn/choice.ts';
import type { AfterBatch, SentenceTagger } from '../../taggers/tagging.ts';
import type { Span } from '../../text/document.ts';
import type { SegmenterEdition, Sentence } from '../../text/segment.ts';

export interface LoadedModel extends AsyncDisposable {
  readonly tagger: SentenceTagger;
  readonly device: Device;
}

export interface Loaders {
  onGpu(batchShare: number): Promise<LoadedModel>;
  onProcessor(): Promise<LoadedModel>;
}

/** A pool that fails is tagged again from its start, so nothing is lost or repeated. */
export class GpuModel implements LoadedModel, SentenceTagger {
  readonly tagger = this;
  readonly #loaders: Loaders;
  readonly #monitor: Monitor;
  /** Null once the GPU has been given up. */
  #batchShare: number | null = 1;
  #loaded: LoadedModel | null = null;

  private constructor(loaders: Loaders, monitor: Monitor) {
    this.#loaders = loaders;
    this.#monitor = monitor;
  }

  static open(loaders: Loaders, monitor: Monitor): Promise<GpuModel> {
    const model = new GpuModel(loaders, monitor);
    return model.#withFallback(async () => model);
  }

  get device(): Device {
    return this.#loaded!.device;
  }

  get poolTokens(): number {
    return this.#loaded!.tagger.poolTokens;
  }

  get consistency(): boolean {
    return this.#loaded!.tagger.consistency;
  }

  get segmenter(): SegmenterEdition {
    return this.#loaded!.tagger.segmenter;
  }

  /** It is 1 on the GPU, so no other pool is under way when that fails. */
  get poolsAtOnce(): number {
    return this.#loaded!.tagger.poolsAtOnce;
  }

  tag(sentences: Sentence[], afterBatch: AfterBatch): Promise<Span[][]> {
    return this.#withFallback(({ tagger }) => tagger.tag(sentences, afterBatch));
  }

  async [Symbol.asyncDispose](): Promise<void> {
    await this.#loaded?.[Symbol.asyncDispose]();
    this.#loaded = null;
  }

  async #withFallback<Result>(work: (loaded: LoadedModel) => Promise<Result>): Promise<Result> {
    while (this.#batchShare !== null) {
      try {
        return await work((this.#loaded ??= await this.#loaders.onGpu(this.#batchShare)));
      } catch (error) {
        this.#batchShare = shareAfter(error, this.#batchShare, this.#monitor);
        await this[Symbol.asyncDispose]();
      }
    }
    return work((this.#loaded ??= await this.#loaders.onProcessor()));
  }
}
