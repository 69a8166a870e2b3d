// A file's bytes in order, gunzipped if need be, with only a chunk or two in memory.
import { createReadStream, statSync, type ReadStream } from 'node:fs';
import { basename } from 'node:path';
import { pipeline } from 'node:stream';
import { createGunzip } from 'node:zlib';
import { UserError } from '../../../../contract/errors.ts';
import type { Monitor } from '../../../common/monitor.ts';

const CHUNK_BYTES = 2 ** 20;
const GZIP_SIGNATURE = Buffer.from([0x1f, 0x8b]);
/** Deflate cannot expand data by more. */
const GZIP_MAX_RATIO = 1032;
/** The longest line or word. */
export const LONGEST_RECORD = 2 ** 20;

export class ByteReader implements Disposable {
  readonly name: string;
  /** The most bytes that the content can hold, for checking what a header claims. */
  capacity: number;
  /** What progress reports call the work. */
  stage = 'Reading vectors';
  readonly #fileSize: number;
  readonly #file: ReadStream;
  readonly #report: (bytesRead: number) => Promise<void>;
  #chunks: AsyncIterator<Buffer>;
  #pending: Buffer = Buffer.alloc(0);

  private constructor(path: string, monitor: Monitor) {
    this.name = basename(path);
    const stats = statSync(path, { throwIfNoEntry: false });
    if (!stats) throw new UserError('not-found', `There is no file at ${path}.`);
    if (!stats.isFile()) throw this.fault('is not a file. Choose the vector file itself');
    this.capacity = this.#fileSize = stats.size;
    this.#file = createReadStream(path, { highWaterMark: CHUNK_BYTES });
    this.#chunks = this.#file[Symbol.asyncIterator]();
    this.#report = (bytesRead) => monitor.progress(this.stage, bytesRead, stats.size);
  }

  static async open(path: string, monitor: Monitor): Promise<ByteReader> {
    const reader = new ByteReader(path, monitor);
    try {
      if (await reader.startsWith(GZIP_SIGNATURE)) reader.#gunzip();
      return reader;
    } catch (error) {
      reader[Symbol.dispose]();
      throw error;
    }
  }

  /** `problem` finishes a sentence that starts with the file's name. */
  fault(problem: string): UserError {
    return new UserError('bad-input', `${this.name} ${problem}.`);
  }

  cutShort(detail: string): UserError {
    return this.fault(`is cut short: ${detail}. Copy it again`);
  }

  /** The next bytes, left unread; fewer at the end of the file. */
  async peek(length: number): Promise<Buffer> {
    while (this.#pending.length < length && (await this.#pull()));
    return this.#pending.subarray(0, length);
  }

  async startsWith(bytes: Uint8Array): Promise<boolean> {
    return (await this.peek(bytes.length)).equals(bytes);
  }

  /** The bytes up to and including `delimiter`; without it at the file's end, or after LONGEST_RECORD. */
  async through(delimiter: number): Promise<Buffer> {
    let found = this.#pending.indexOf(delimiter);
    while (found < 0 && this.#pending.length <= LONGEST_RECORD && (await this.#pull())) {
      found = this.#pending.indexOf(delimiter);
    }
    return this.#take(found < 0 ? this.#pending.length : found + 1);
  }

  /** False if the file ends first. */
  async fill(target: ArrayBufferView): Promise<boolean> {
    for (let at = 0; at < target.byteLength;) {
      if (this.#pending.length === 0 && !(await this.#pull())) return false;
      const part = this.#take(target.byteLength - at);
      new Uint8Array(target.buffer, target.byteOffset + at, part.length).set(part);
      at += part.length;
    }
    return true;
  }

  /** False if the file ends first. */
  async skip(length: number): Promise<boolean> {
    for (let left = length; left > 0; left -= this.#take(left).length) {
      if (this.#pending.length === 0 && !(await this.#pull())) return false;
    }
    return true;
  }

  [Symbol.dispose](): void {
    this.#file.destroy();
  }

  #take(most: number): Buffer {
    const taken = this.#pending.subarray(0, most);
    this.#pending = this.#pending.subarray(taken.length);
    return taken;
  }

  #gunzip(): void {
    const rest = this.#chunks;
    const first = this.#take(Infinity);
    async function* compressed(): AsyncGenerator<Buffer> {
      yield first;
      yield* { [Symbol.asyncIterator]: () => rest };
    }
    // A failure reaches `#pull` through the last stream, so the callback has nothing to do.
    const content = pipeline(compressed, createGunzip({ chunkSize: CHUNK_BYTES }), () => {});
    this.#chunks = content[Symbol.asyncIterator]();
    this.capacity = this.#fileSize * GZIP_MAX_RATIO;
  }

  async #pull(): Promise<boolean> {
    const { done, value } = await this.#chunks.next().catch((error: NodeJS.ErrnoException) => {
      if (error.code === 'Z_BUF_ERROR') throw this.cutShort('its compressed data stop early');
      if (error.code === 'Z_DATA_ERROR') throw this.fault('is damaged: it cannot be decompressed');
      if (error.code === 'EACCES' || error.code === 'EPERM') {
        throw new UserError('no-access', `You do not have permission to read ${this.name}.`);
      }
      throw error;
    });
    if (done) return false;
    this.#pending = this.#pending.length === 0 ? value : Buffer.concat([this.#pending, value]);
    await this.#report(this.#file.bytesRead);
    return true;
  }
}
