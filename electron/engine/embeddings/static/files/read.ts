// Recognises a vector file by its content, and reads it as a stream.
import { UserError } from '../../../../contract/errors.ts';
import { WordVectors, type WordVectorParts } from '../word-vectors.ts';
import { ByteReader } from './byte-reader.ts';
import { checkTableSize, Collector, figure, type ReadOptions } from './collector.ts';
import { isFastTextModel, isUnsignedFastTextModel, readFastTextModel } from './fasttext-binary.ts';
import { widthOf } from './text-line.ts';
import { LINE_FEED, Lines, readTextRows } from './text.ts';
import { readBinaryRows, rowsAreBinary } from './word2vec-binary.ts';

const HEADER = /^\s*(\d+)[ \t]+(\d+)\s*$/;
/** A word of one letter, then a space and a digit for each number. */
const leastTextBytes = (width: number): number => 1 + 2 * width;

/** Files that are often chosen by mistake, by their first bytes. */
const otherKinds: [RegExp, string][] = [
  [/^(504b0304|425a683|fd377a58)/, 'is a zip, bzip2 or xz archive. Unpack it, and import the file inside'],
  [/^(fffe|feff)/, 'is UTF-16 text. Save it as UTF-8'],
  [/^89484446/, 'is an HDF5 file. If it holds ELMo weights, import it with its options.json'],
  [/^800[2-5]/, "is a Python pickle. If it is gensim's, save it there with save_word2vec_format"],
];

async function readWithHeader(
  lines: Lines,
  [count, width]: number[],
  { maxWords = Infinity, monitor }: ReadOptions,
): Promise<WordVectorParts> {
  const { reader } = lines;
  const wanted = Math.min(count, maxWords);
  if (wanted * leastTextBytes(width) > reader.capacity) {
    throw reader.cutShort(
      `it is too small for the ${figure(count)} words of width ${figure(width)} in its header`,
    );
  }
  checkTableSize(reader, wanted, width);
  const isBinary = lines.end === LINE_FEED && (await rowsAreBinary(reader, width));
  const collector = new Collector(reader, wanted, width);
  const read = isBinary
    ? await readBinaryRows(reader, collector, count)
    : await readTextRows(lines, collector, count, monitor);
  if (read < count && !collector.isFull) {
    throw reader.cutShort(`its header promises ${figure(count)} words, and it has ${figure(read)}`);
  }
  if (read === count && (await lines.next())) {
    throw reader.fault(`goes on after the ${figure(count)} words of width ${figure(width)} in its header`);
  }
  return collector.finish(monitor);
}

/** GloVe's format. Counting its lines first costs less than growing a table of several gigabytes. */
async function readWithoutHeader(
  path: string,
  { count, width }: { count: number; width: number },
  { monitor }: ReadOptions,
): Promise<WordVectorParts> {
  using reader = await ByteReader.open(path, monitor);
  const collector = new Collector(reader, count, width);
  await readTextRows(new Lines(reader), collector, Infinity, monitor);
  return collector.finish(monitor);
}

async function readParts(path: string, options: ReadOptions): Promise<WordVectorParts> {
  using reader = await ByteReader.open(path, options.monitor);
  const start = await reader.peek(32);
  if (isFastTextModel(start)) return await readFastTextModel(reader, options);
  if (isUnsignedFastTextModel(start)) {
    throw reader.fault(
      'is a fastText model in the old format with no signature. Import its .vec file instead',
    );
  }
  const otherKind = otherKinds.find(([signature]) => signature.test(start.toString('hex')));
  if (otherKind) throw reader.fault(otherKind[1]);

  const lines = new Lines(reader);
  const firstLine = await lines.next();
  if (!firstLine) throw reader.fault('is empty');
  const header = HEADER.exec(firstLine.toString());
  if (header) return await readWithHeader(lines, header.slice(1).map(Number), options);
  const width = widthOf(firstLine);
  if (width < 2) {
    throw reader.fault(
      `is not a word2vec, GloVe or fastText file: line ${lines.number} should hold a word count and a ` +
        'width, or a word and its numbers, separated by spaces',
    );
  }
  reader.stage = 'Counting words';
  const count = 1 + (await lines.count((options.maxWords ?? Infinity) - 1));
  return await readWithoutHeader(path, { count, width }, options);
}

/** word2vec text or binary, GloVe text, or fastText .vec or .bin; each may be gzipped. */
export async function readVectorFile(path: string, options: ReadOptions): Promise<WordVectors> {
  const { maxWords = 1 } = options;
  if (!Number.isInteger(maxWords) || maxWords < 1) {
    throw new UserError('usage', 'The number of words to keep must be a whole number, 1 or more.');
  }
  return new WordVectors(await readParts(path, options));
}
