// A model that tags on the GPU, and goes on another way if that gives out.
import type { Device } from '../../../contract/learning/settings.ts';
import type { Monitor } from '../../common/monitor.ts';
import { shareAfter } from '../../nn/choice.ts';
import type { AfterBatch, SentenceTagger } from '../../taggers/tagging.ts';
import type { Span } from '../../text/document.ts';
import type { SegmenterEdition, Sentence } from '../../text/segment.ts';

export interface Running extends AsyncDisposable {
  readonly tagger: SentenceTagger;
  readonly device: Device;
}

export interface Ways {
  onGpu(batchShare: number): Promise<Running>;
  onProcessor(): Promise<Running>;
}

/** A pool that fails is tagged again from its start, so nothing is lost or repeated. */
export class GpuModel implements Running, SentenceTagger {
  readonly tagger = this;
  readonly #ways: Ways;
  readonly #monitor: Monitor;
  /** Null once the GPU has been given up. */
  #batchShare: number | null = 1;
  #running: Running | null = null;

  private constructor(ways: Ways, monitor: Monitor) {
    this.#ways = ways;
    this.#monitor = monitor;
  }

  static open(ways: Ways, monitor: Monitor): Promise<GpuModel> {
    const model = new GpuModel(ways, monitor);
    return model.#persevere(async () => model);
  }

  get device(): Device {
    return this.#running!.device;
  }

  get poolTokens(): number {
    return this.#running!.tagger.poolTokens;
  }

  get consistency(): boolean {
    return this.#running!.tagger.consistency;
  }

  get segmenter(): SegmenterEdition {
    return this.#running!.tagger.segmenter;
  }

  /** One while on the GPU, so no other pool is under way when it fails. */
  get poolsAtOnce(): number {
    return this.#running!.tagger.poolsAtOnce;
  }

  tag(sentences: Sentence[], afterBatch: AfterBatch): Promise<Span[][]> {
    return this.#persevere(({ tagger }) => tagger.tag(sentences, afterBatch));
  }

  async [Symbol.asyncDispose](): Promise<void> {
    await this.#running?.[Symbol.asyncDispose]();
    this.#running = null;
  }

  async #persevere<Result>(work: (running: Running) => Promise<Result>): Promise<Result> {
    while (this.#batchShare !== null) {
      try {
        return await work((this.#running ??= await this.#ways.onGpu(this.#batchShare)));
      } catch (error) {
        this.#batchShare = shareAfter(error, this.#batchShare, this.#monitor);
        await this[Symbol.asyncDispose]();
      }
    }
    return work((this.#running ??= await this.#ways.onProcessor()));
  }
}
