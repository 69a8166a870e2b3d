// word2vec text, fastText .vec and GloVe text, which differ only in GloVe's having no header.
import type { Monitor } from '../../../common/monitor.ts';
import { MAX_WORDS } from '../word-vectors.ts';
import { LONGEST_RECORD, type ByteReader } from './byte-reader.ts';
import { figure, type Collector } from './collector.ts';
import { isBlank, readLine } from './text-line.ts';

export const LINE_FEED = 0x0a;
const RETURN = 0x0d;
const UTF8_MARK = Buffer.from('\ufeff');

/** The lines that are not blank. */
export class Lines {
  readonly reader: ByteReader;
  /** Of the line last returned, counting from 1. */
  number = 0;
  end = LINE_FEED;

  constructor(reader: ByteReader) {
    this.reader = reader;
  }

  /** With its line end, if it has one; null at the end of the file. */
  async next(): Promise<Buffer | null> {
    if (this.number === 0) await this.#begin();
    for (;;) {
      const line = await this.reader.through(this.end);
      if (line.length === 0) return null;
      this.number++;
      if (line.length > LONGEST_RECORD) {
        throw this.reader.fault(
          `is not a file of word vectors: line ${figure(this.number)} is over 1 MB long`,
        );
      }
      if (!isBlank(line)) return line;
    }
  }

  /** Stops at `most`, or just past the limit on words. */
  async count(most: number): Promise<number> {
    let count = 0;
    while (count < Math.min(most, MAX_WORDS + 1) && (await this.next())) count++;
    return count;
  }

  async #begin(): Promise<void> {
    if (await this.reader.startsWith(UTF8_MARK)) await this.reader.skip(UTF8_MARK.length);
    if (!(await this.reader.peek(LONGEST_RECORD)).includes(LINE_FEED)) this.end = RETURN;
  }
}

/** Reads until `collector` is full, `most` lines are read or the file ends. Returns how many it read. */
export async function readTextRows(
  lines: Lines,
  collector: Collector,
  most: number,
  monitor: Monitor,
): Promise<number> {
  const { reader } = lines;
  let read = 0;
  for (; read < most && !collector.isFull; read++) {
    const line = await lines.next();
    if (!line) break;
    const word = readLine(line, collector.nextRow());
    const isWhole = line.at(-1) === lines.end;
    if (typeof word !== 'string') {
      const place = `line ${figure(lines.number)}`;
      throw reader.fault(`${isWhole ? 'cannot be read' : 'seems cut short'} at ${place}: ${word.problem}`);
    }
    if (!isWhole) monitor.warn(`${reader.name} has no final line end, so check that it was copied whole.`);
    collector.keep(word, 'line', lines.number);
  }
  return read;
}
