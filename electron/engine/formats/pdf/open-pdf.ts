// Opens a PDF in a thread of its own. Several may be open at once.
import { once } from 'node:events';
import { Worker } from 'node:worker_threads';
import { MAX_SECONDS_FOR_A_DOCUMENT } from '../limits.ts';
import { refuse } from '../wording.ts';
import type { PdfContent, RenderedPage, Reply, Request } from './types.ts';

export interface OpenPdf extends PdfContent, AsyncDisposable {
  /** The page at this index, from 0, as a viewer shows it. It refuses one that has too many pixels. */
  render(index: number): Promise<RenderedPage>;
}

const MOST_MEGABYTES = 2000;

/** Kept between files, since starting PDFium takes longer than most files do. */
let idle: Worker | undefined;

function startWorker(): Worker {
  const worker = new Worker(new URL('./worker.ts', import.meta.url), {
    resourceLimits: { maxOldGenerationSizeMb: MOST_MEGABYTES },
    stdout: true,
    stderr: true,
  });
  return worker.on('error', () => {}).on('exit', () => idle === worker && (idle = undefined));
}

class Thread {
  readonly #worker = idle ?? startWorker();
  #queue: Promise<unknown> = Promise.resolve();
  #isSpent = false;
  /** Why it was stopped. */
  #failure: string | undefined;

  constructor() {
    idle = undefined;
  }

  /** Requests wait their turn, and each has the whole time limit. */
  ask<Result>(request: Request): Promise<Result> {
    const result = this.#queue.then(() => this.#send<Result>(request));
    this.#queue = result.catch(() => {});
    return result;
  }

  async release(): Promise<void> {
    await this.ask({ close: true }).catch(() => (this.#isSpent = true));
    if (this.#isSpent || idle) await this.#worker.terminate();
    else idle = this.#worker;
    this.#failure = 'It has been closed.';
  }

  async #send<Result>(request: Request): Promise<Result> {
    if (this.#failure) refuse(this.#failure);
    this.#worker.ref();
    this.#worker.postMessage(request);
    const signal = AbortSignal.timeout(1000 * MAX_SECONDS_FOR_A_DOCUMENT);
    const [reply]: Reply<Result>[] = await once(this.#worker, 'message', { signal }).catch(async () => {
      this.#failure = signal.aborted
        ? `It took longer than the limit of ${MAX_SECONDS_FOR_A_DOCUMENT} seconds to read.`
        : `It is damaged, or needs more than the limit of ${MOST_MEGABYTES} MB to read.`;
      await this.#worker.terminate();
      return refuse(this.#failure);
    });
    this.#worker.unref();
    this.#isSpent ||= reply.isSpent;
    return 'refusal' in reply ? refuse(reply.refusal) : reply.result;
  }
}

export async function openPdf(bytes: Uint8Array): Promise<OpenPdf> {
  const thread = new Thread();
  const content = await thread.ask<PdfContent>({ open: bytes }).catch(async (error: unknown) => {
    await thread.release();
    throw error;
  });
  return {
    ...content,
    render: (index) => thread.ask({ render: index }),
    [Symbol.asyncDispose]: () => thread.release(),
  };
}
