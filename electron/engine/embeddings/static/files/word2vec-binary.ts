import { allFinite } from '../../../common/floats.ts';
import { LONGEST_RECORD, type ByteReader } from './byte-reader.ts';
import { figure, type Collector } from './collector.ts';
import { readLine } from './text-line.ts';
import { LINE_FEED } from './text.ts';

const SPACE = 0x20;
const SAMPLE_BYTES = 4096;

/** Text and binary files start with the same header, so what follows it has to tell them apart. */
export async function rowsAreBinary(reader: ByteReader, width: number): Promise<boolean> {
  const ahead = await reader.peek(LONGEST_RECORD);
  const firstLine = ahead.subarray(0, ahead.indexOf(LINE_FEED) + 1 || ahead.length);
  if (typeof readLine(firstLine, new Float32Array(width)) === 'string') return false;
  // It may still be text with a faulty first line, which deserves the text reader's message.
  const isControl = (byte: number): boolean => byte < SPACE && !'\t\n\r'.includes(String.fromCharCode(byte));
  const firstNumbers = firstLine.subarray(firstLine.indexOf(SPACE) + 1 || firstLine.length);
  return ahead.subarray(0, SAMPLE_BYTES).some(isControl) || firstNumbers.some((byte) => byte >= 0x80);
}

/** Reads until `collector` is full, `most` words are read or the file ends. Returns how many it read. */
export async function readBinaryRows(
  reader: ByteReader,
  collector: Collector,
  most: number,
): Promise<number> {
  let endsRowsWithLineFeed = false;
  let read = 0;
  for (; read < most && !collector.isFull; read++) {
    const record = await reader.through(SPACE);
    // word2vec ends each row with a line feed, and some other writers do not.
    const start = record[0] === LINE_FEED ? 1 : 0;
    if (read === 1) endsRowsWithLineFeed = start === 1;
    const word = record.subarray(start, -1);
    const isOutOfStep = record.length > 0 && endsRowsWithLineFeed && start === 0;
    if (isOutOfStep || record.length > LONGEST_RECORD || word.includes(LINE_FEED) || word.includes(0)) {
      throw reader.fault(`is damaged at word ${figure(read + 1)}, or its header gives the wrong width`);
    }
    const row = collector.nextRow();
    if (!(await reader.fill(row))) break;
    if (!allFinite(row)) throw reader.fault(`has a number that is not finite, at word ${figure(read + 1)}`);
    collector.keep(word.toString() || ' ', 'word', read + 1);
  }
  return read;
}
