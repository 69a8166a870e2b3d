// Reads a job's files in order, while the scanned pages of this file and the next ones are read on every core.
import type { Monitor } from '../common/monitor.ts';
import { readSource, type ReadItem, type ReadOptions, type Source } from './read.ts';
import { ScanQueue, type PageStore } from './scans/scan-queue.ts';

const STEPS_IN_A_FILE = 1000;

export interface SourceReading {
  /** What the job is doing when it is not waiting for scans. */
  stage: string;
  monitor: Monitor;
  store?: PageStore;
}

export class SourceReader implements AsyncDisposable {
  readonly options: ReadOptions;
  readonly #sources: Source[];
  readonly #reading: SourceReading;
  readonly #scans: ScanQueue;
  /** The index of the source that is being read, with the share of it that is done. */
  #position = 0;
  #furthest = 0;

  constructor(
    sources: Source[],
    options: ReadOptions & { scanLanguages?: string[] },
    reading: SourceReading,
  ) {
    this.#sources = sources;
    this.#reading = reading;
    this.#scans = new ScanQueue({
      languages: options.scanLanguages,
      store: reading.store,
      report: () => this.report(),
      readAhead: (readScans) => this.#readAhead({ ...options, readScans }),
    });
    this.options = { ...options, readScans: this.#scans.read };
  }

  async *read(index: number): AsyncGenerator<ReadItem> {
    this.#position = index;
    for await (const item of readSource(this.#sources[index], this.options)) {
      if (item.kind === 'part') this.#position = index + item.shareRead;
      await this.report();
      yield item;
    }
  }

  /** It also throws if reading must stop. */
  async report(): Promise<void> {
    this.#scans.throwIfFailed();
    const { monitor, stage } = this.#reading;
    const { met, read } = this.#scans.pages;
    const files = this.#sources.length;
    if (read === met)
      return monitor.progress(stage, Math.floor(STEPS_IN_A_FILE * this.#position), STEPS_IN_A_FILE * files);
    // The files that have not been opened are taken to be like those that have.
    const opened = Math.max(this.#furthest, Math.floor(this.#position)) + 1;
    return monitor.progress('Reading scanned pages', read, Math.round((met * files) / opened));
  }

  async *#readAhead(options: ReadOptions): AsyncGenerator<ReadItem> {
    for (let index = 0; index < this.#sources.length; index++) {
      index = this.#furthest = Math.max(index, Math.floor(this.#position));
      if (index < this.#sources.length) yield* readSource(this.#sources[index], options);
    }
  }

  [Symbol.asyncDispose](): Promise<void> {
    return this.#scans[Symbol.asyncDispose]();
  }
}
