// fastText's .bin model: settings, dictionary, input matrix and output matrix, packed little-endian.
import { allFinite, rowIn } from '../../../common/floats.ts';
import { composeInPlace } from '../ngrams.ts';
import { MAX_NGRAM_LENGTH, MAX_WIDTH, type WordVectorParts } from '../word-vectors.ts';
import { LONGEST_RECORD, type ByteReader } from './byte-reader.ts';
import { allocateRows, checkTableSize, Collector, figure, type ReadOptions } from './collector.ts';

const SIGNATURE = 793712314;
const VERSIONS = [11, 12];
const SUPERVISED = 3;
const HEAD_BYTES = 92;
/** After an entry's word: its count and its kind. */
const ENTRY_TAIL_BYTES = 9;
const PRUNED_PAIR_BYTES = 8;
const MATRIX_HEAD_BYTES = 17;
const WORDS_BETWEEN_REPORTS = 2048;

interface Head {
  width: number;
  isSupervised: boolean;
  buckets: number;
  shortest: number;
  longest: number;
  entries: number;
  wordCount: number;
  /** -1 when the model is not pruned. */
  prunedPairs: number;
}

export function isFastTextModel(start: Buffer): boolean {
  return start.length >= 4 && start.readInt32LE(0) === SIGNATURE;
}

/** The older layout starts straight with the settings: width first, loss seventh, model eighth. */
export function isUnsignedFastTextModel(start: Buffer): boolean {
  const isWithin = (field: number, most: number): boolean =>
    start.readInt32LE(field * 4) >= 1 && start.readInt32LE(field * 4) <= most;
  return start.length >= 32 && isWithin(0, MAX_WIDTH) && isWithin(6, 4) && isWithin(7, 3);
}

async function readBytes(reader: ByteReader, length: number, part: string): Promise<Buffer> {
  const bytes = Buffer.alloc(length);
  if (!(await reader.fill(bytes))) throw reader.cutShort(`it ends in its ${part}`);
  return bytes;
}

async function readHead(reader: ByteReader): Promise<Head> {
  const bytes = await readBytes(reader, HEAD_BYTES, 'header');
  const version = bytes.readInt32LE(4);
  if (!VERSIONS.includes(version)) {
    throw reader.fault(
      `is a fastText model of version ${version}; Chartmark reads ${VERSIONS.join(' and ')}`,
    );
  }
  const setting = (index: number): number => bytes.readInt32LE(8 + index * 4);
  const head = {
    width: setting(0),
    isSupervised: setting(7) === SUPERVISED,
    buckets: setting(8),
    shortest: setting(9),
    longest: setting(10),
    entries: bytes.readInt32LE(64),
    wordCount: bytes.readInt32LE(68),
    prunedPairs: Number(bytes.readBigInt64LE(84)),
  };
  const { buckets, shortest, longest, entries, wordCount } = head;
  const isNegative = Math.min(buckets, shortest, longest, wordCount, entries - wordCount) < 0;
  if (isNegative || Math.max(shortest, longest) > MAX_NGRAM_LENGTH) {
    throw reader.fault('is damaged: the sizes in its header make no sense');
  }
  if (entries * (1 + ENTRY_TAIL_BYTES) > reader.capacity) {
    throw reader.cutShort(`it is too small for the ${figure(entries)} words in its header`);
  }
  return head;
}

async function readDictionary(reader: ByteReader, head: Head, wanted: number): Promise<string[]> {
  const words: string[] = [];
  for (let entry = 0; entry < head.entries; entry++) {
    const word = await reader.through(0);
    if (word.length > LONGEST_RECORD) throw reader.fault(`is damaged at word ${figure(entry + 1)}`);
    if (!(await reader.skip(ENTRY_TAIL_BYTES))) throw reader.cutShort('it ends in its list of words');
    if (entry < wanted) words.push(word.toString('utf8', 0, word.length - 1));
  }
  await reader.skip(head.prunedPairs * PRUNED_PAIR_BYTES);
  return words;
}

/** Reads the input matrix's head, and refuses the kinds of model that hold no plain word vectors. */
async function checkInputMatrix(reader: ByteReader, head: Head): Promise<void> {
  const bytes = await readBytes(reader, MATRIX_HEAD_BYTES, 'vectors');
  const advice = 'Import the full .bin file or the .vec file instead';
  if (bytes[0] === 1) throw reader.fault(`is a quantised fastText model. ${advice}`);
  if (head.prunedPairs >= 0) throw reader.fault(`is a pruned fastText model. ${advice}`);
  if (head.isSupervised) {
    throw reader.fault('is a supervised fastText model, which classifies text. Import its .vec file instead');
  }
  const rows = Number(bytes.readBigInt64LE(1));
  const columns = Number(bytes.readBigInt64LE(9));
  if (rows !== head.wordCount + head.buckets || columns !== head.width) {
    throw reader.fault(
      `is damaged: it has ${figure(rows)} vectors of width ${figure(columns)}, but its header promises ` +
        `${figure(head.wordCount + head.buckets)} of width ${figure(head.width)}`,
    );
  }
  if (rows * columns * 4 > reader.capacity) {
    throw reader.cutShort(`it is too small for ${figure(rows)} vectors of width ${figure(columns)}`);
  }
}

/** Its numbers are not needed, but a copy that lacks them is not to be trusted. */
async function skipOutputMatrix(reader: ByteReader): Promise<void> {
  const bytes = await readBytes(reader, MATRIX_HEAD_BYTES, 'output layer');
  const length = Number(bytes.readBigInt64LE(1) * bytes.readBigInt64LE(9)) * 4;
  if (!(await reader.skip(length))) throw reader.cutShort('it ends in its output layer');
  // Reaching the end lets gzip check its sum.
  await reader.peek(1);
}

export async function readFastTextModel(reader: ByteReader, options: ReadOptions): Promise<WordVectorParts> {
  const { maxWords = Infinity, monitor } = options;
  const head = await readHead(reader);
  const { width, buckets, shortest, longest } = head;
  const wanted = Math.min(head.wordCount, maxWords);
  checkTableSize(reader, wanted, width);
  const words = await readDictionary(reader, head, wanted);
  await checkInputMatrix(reader, head);
  checkTableSize(reader, wanted, width, buckets);

  const endsEarly = reader.cutShort('it ends in its vectors');
  const collector = new Collector(reader, wanted, width);
  for (const [at, word] of words.entries()) {
    const row = collector.nextRow();
    if (!(await reader.fill(row))) throw endsEarly;
    if (!allFinite(row)) throw reader.fault(`has a number that is not finite, at word ${figure(at + 1)}`);
    collector.keep(word, 'word', at + 1);
  }
  const bucketRows = allocateRows(reader, buckets, width);
  await reader.skip((head.wordCount - wanted) * width * 4);
  if (!(await reader.fill(bucketRows))) throw endsEarly;
  if (!allFinite(bucketRows)) throw reader.fault('has a number that is not finite among its n-grams');
  await skipOutputMatrix(reader);

  const parts = collector.finish(monitor);
  if (buckets === 0 || longest === 0) return parts;
  const stored = new Int32Array(buckets).map((_, bucket) => bucket);
  const ngrams = { shortest, longest, buckets, stored, vectors: bucketRows };
  for (const [row, word] of parts.words.entries()) {
    if (row % WORDS_BETWEEN_REPORTS === 0) await monitor.progress('Composing words', row, parts.words.length);
    composeInPlace(rowIn(parts.vectors, row, width), word, ngrams);
  }
  return { ...parts, ngrams };
}
