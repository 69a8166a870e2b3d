// Processes that read scanned pages: one for each core, started as they are needed.
import { availableParallelism, totalmem } from 'node:os';
import { unwrap } from '../../../contract/channel.ts';
import { ChildProcess } from '../../common/processes.ts';
import type { ScannedPage } from '../../text/scanned-pages.ts';
import { MAX_SECONDS_FOR_A_DOCUMENT } from '../limits.ts';
import type { PageRequest } from './page-worker.ts';
import type { PagePicture } from './read-page.ts';

/** Twice what a process takes, so that the computer keeps half of its memory. */
const BYTES_FOR_EACH = 1e9;

export type PageOutcome = Omit<ScannedPage, 'key'> | { problem: string };

export class PagePool implements AsyncDisposable {
  readonly #languages: string[];
  readonly #started = new Set<ChildProcess>();
  readonly #idle: ChildProcess[] = [];
  readonly #waiting: (() => void)[] = [];
  #free = Math.max(1, Math.min(availableParallelism(), Math.floor(totalmem() / BYTES_FOR_EACH)));
  #isClosed = false;

  constructor(languages: string[]) {
    this.#languages = languages;
  }

  /** Waits for a free core. */
  async reserve(): Promise<void> {
    if (this.#free > 0) this.#free--;
    else await new Promise<void>((resolve) => this.#waiting.push(resolve));
  }

  release(): void {
    const next = this.#waiting.shift();
    if (next) next();
    else this.#free++;
  }

  /** Throws only if no page can be read, as with a damaged language file. */
  async read(picture: PagePicture, keepsImage: boolean): Promise<PageOutcome> {
    if (this.#isClosed) return { problem: 'Reading was stopped.' };
    const worker = this.#idle.pop() ?? (await this.#start());
    const timer = setTimeout(() => void worker.kill(), 1000 * MAX_SECONDS_FOR_A_DOCUMENT);
    const outcome = await worker.call<PageOutcome>({ picture, keepsImage } satisfies PageRequest);
    clearTimeout(timer);
    if (outcome.ok) {
      this.#idle.push(worker);
      return outcome.value;
    }
    await worker.kill();
    this.#started.delete(worker);
    return {
      problem: `Text recognition failed on it, or passed the limit of ${MAX_SECONDS_FOR_A_DOCUMENT} seconds.`,
    };
  }

  async #start(): Promise<ChildProcess> {
    // What the libraries print is kept off the terminal: it could quote a note.
    const worker = new ChildProcess(new URL('./page-worker.ts', import.meta.url), {
      serialization: 'advanced',
      capturesErrors: true,
      crashMessage: 'Text recognition could not start. The computer may have run out of memory.',
    });
    this.#started.add(worker);
    unwrap(await worker.call({ languages: this.#languages } satisfies PageRequest));
    return worker;
  }

  async [Symbol.asyncDispose](): Promise<void> {
    this.#isClosed = true;
    await Promise.all([...this.#started].map((worker) => worker.kill()));
  }
}
