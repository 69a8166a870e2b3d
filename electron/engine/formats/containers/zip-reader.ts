// The ZIP library's own file reader throws, where nothing can catch it, if one stream is given up while another is being read.
import { closeSync, createReadStream, openSync, read } from 'node:fs';
import { Readable } from 'node:stream';
import yauzl from 'yauzl';

/** Gives each stream a descriptor of its own. */
export class ZipReader extends yauzl.RandomAccessReader {
  readonly #path: string;
  readonly #descriptor: number;

  constructor(path: string) {
    super();
    this.#path = path;
    this.#descriptor = openSync(path, 'r');
  }

  override createReadStream({ start, end }: { start: number; end: number }): Readable {
    return start < end ? createReadStream(this.#path, { start, end: end - 1 }) : Readable.from([]);
  }

  override read(
    buffer: Buffer,
    offset: number,
    length: number,
    position: number,
    done: (error: Error | null) => void,
  ): void {
    read(this.#descriptor, buffer, offset, length, position, done);
  }

  [Symbol.dispose](): void {
    closeSync(this.#descriptor);
  }
}
