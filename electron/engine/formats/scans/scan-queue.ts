// Reads the scanned pages of one job on every core, and each page only once.
import { hash } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { setTimeout } from 'node:timers/promises';
import { LRUCache } from 'lru-cache';
import type { ScannedPage } from '../../text/scanned-pages.ts';
import { reasonOf, refuse } from '../wording.ts';
import { PagePool } from './page-pool.ts';
import type { PageReading, ReadScans, ScannedFile } from './scanned-text.ts';

/** Raise it when the same page would be read differently, so that stored readings are not used again. */
const RECOGNITION_VERSION = 1;
const REPORT_EVERY_MS = 250;
const WORDS_IN_MEMORY = 500_000;
/** Reading ahead doubles the work on files that have no scans, so it waits after this many. */
const FILES_WITHOUT_SCANS = 20;

export interface PageStore {
  get(key: string): ScannedPage | undefined;
  set(key: string, page: ScannedPage): unknown;
}

export interface ScanOptions {
  /** The paths of Tesseract's files for other languages. */
  languages?: string[];
  /** Keeps each page as soon as it is read, so that a stopped job can go on. Without one, pages have no image. */
  store?: PageStore;
  /** Is called while pages are being read. It may reject, which stops them. */
  report?(): Promise<void>;
  /** Goes through the files that are yet to come. Readers take one record at a time, which would keep one core busy. */
  readAhead?(readScans: ReadScans): AsyncGenerator<unknown>;
}

export class ScanQueue implements AsyncDisposable {
  /** Over the whole job. A page that was stored before counts for neither. */
  readonly pages = { met: 0, read: 0 };
  readonly #options: ScanOptions;
  readonly #pool: PagePool;
  #store: PageStore | undefined;
  #languageHashes: string | undefined;
  /** The pages that are waiting, being read, or could not be read. */
  readonly #pending = new Map<string, { loaded: Promise<unknown>; reading: Promise<PageReading> }>();
  #failure: { error: unknown } | undefined;
  #ahead: AsyncGenerator<unknown> | undefined;
  #readingAhead: Promise<void> | undefined;
  #filesWithoutScans = 0;

  constructor(options: ScanOptions = {}) {
    this.#options = options;
    this.#store = options.store;
    this.#pool = new PagePool(options.languages ?? []);
  }

  readonly read: ReadScans = async (file) => {
    const started = this.#start(file);
    const readings = Promise.all(started.map(({ reading }) => reading));
    if (this.pages.read < this.pages.met) this.#readAhead();
    while (!(await Promise.race([readings, setTimeout(REPORT_EVERY_MS, false, { ref: false })])))
      await this.#options.report?.().catch((error) => (this.#failure ??= { error }));
    this.throwIfFailed();
    return readings;
  };

  /** Readers turn any error into a line of the report. One that is no fault of the file must stop the job. */
  throwIfFailed(): void {
    if (this.#failure) throw this.#failure.error;
  }

  #start(file: ScannedFile): { loaded?: Promise<unknown>; reading: PageReading | Promise<PageReading> }[] {
    this.throwIfFailed();
    this.#languageHashes ??= (this.#options.languages ?? [])
      .map((path) => hash('sha256', readFileSync(path)))
      .join();
    const store = (this.#store ??= new LRUCache<string, ScannedPage>({
      maxSize: WORDS_IN_MEMORY,
      sizeCalculation: ({ words }) => words.length + 1,
    }));
    const source = `${RECOGNITION_VERSION} ${this.#languageHashes} ${hash('sha256', file.bytes)}`;
    return file.numbers.map((number) => {
      const key = hash('sha256', `${source} ${number}`, 'base64url');
      const stored = store.get(key);
      if (stored) return { reading: stored };
      return this.#pending.getOrInsertComputed(key, () => {
        this.pages.met++;
        const { promise: loaded, resolve } = Promise.withResolvers<void>();
        const reading = this.#readPage(key, () => file.load(number).finally(resolve), store).finally(resolve);
        return { loaded, reading };
      });
    });
  }

  async #readPage(
    key: string,
    load: () => ReturnType<ScannedFile['load']>,
    store: PageStore,
  ): Promise<PageReading> {
    await this.#pool.reserve();
    try {
      this.throwIfFailed();
      const picture = await load().catch((error) => ({ problem: reasonOf(error) }));
      const outcome =
        'problem' in picture ? picture : await this.#pool.read(picture, store === this.#options.store);
      if ('problem' in outcome) return outcome;
      const page = { key, ...outcome };
      store.set(key, page);
      this.#pending.delete(key);
      return page;
    } catch (error) {
      this.#failure ??= { error };
      return { problem: reasonOf(error) };
    } finally {
      this.pages.read++;
      this.#pool.release();
    }
  }

  #readAhead(): void {
    this.#filesWithoutScans = 0;
    const ahead = (this.#ahead ??= this.#options.readAhead?.(async (file) => {
      this.#filesWithoutScans = 0;
      await Promise.all(this.#start(file).map(({ loaded }) => loaded));
      refuse('Its pages are being read.');
    }));
    const goOn = async (): Promise<void> => {
      while (!this.#failure && this.#filesWithoutScans++ < FILES_WITHOUT_SCANS)
        if ((await ahead?.next())?.done ?? true) break;
    };
    this.#readingAhead ??= goOn().finally(() => (this.#readingAhead = undefined));
  }

  async [Symbol.asyncDispose](): Promise<void> {
    this.#failure ??= { error: new Error('The job has ended.') };
    await this.#pool[Symbol.asyncDispose]();
    await this.#readingAhead;
    await this.#ahead?.return(undefined);
  }
}
