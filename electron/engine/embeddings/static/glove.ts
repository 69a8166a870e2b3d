import type { StaticSettings } from '../../../contract/learning/embedding-kinds.ts';
import type { Monitor } from '../../common/monitor.ts';
import { Random } from '../../common/random.ts';
import { Cooccurrences } from './cooccurrence.ts';
import type { EncodedCorpus } from './encoded-corpus.ts';
import { MemoryLayout, PaddedRows, rowBytesFor } from './kernel-memory.ts';
import type { KernelWork } from './kernel-work.ts';
import { WordVectors } from './word-vectors.ts';

const CELLS_IN_A_BATCH = 20_000;
const NUMBERS_IN_A_CELL = 3;

export async function planGlove(
  corpus: EncodedCorpus,
  settings: StaticSettings,
  options: { threads: number; monitor: Monitor },
): Promise<KernelWork> {
  const { words } = corpus;
  const { width } = settings;
  // Each word has one row as a word and another as a context.
  const rows = words.length * 2;
  const rowBytes = rowBytesFor(width);
  const layout = new MemoryLayout();
  const shared = layout.reserve({
    vectors: rows * rowBytes,
    vectorSquares: rows * rowBytes,
    biases: rows * 4,
    biasSquares: rows * 4,
  });
  const threads = Array.from({ length: options.threads }, () => ({
    ...layout.reserve({ inbox: CELLS_IN_A_BATCH * NUMBERS_IN_A_CELL * 4 }),
    globals: { ...shared, rowBytes, wordCount: words.length },
  }));
  const memory = layout.allocate(words.length, width);

  const random = new Random(settings.seed);
  const spread = 0.5 / (width + 1);
  const table = new PaddedRows(memory, shared.vectors, rows, width);
  table.randomise(random, spread);
  new Float32Array(memory.buffer, shared.biases).set(random.uniformArray(rows, spread));
  new Float32Array(memory.buffer, shared.vectorSquares, (rows * rowBytes) / 4).fill(1);
  new Float32Array(memory.buffer, shared.biasSquares, rows).fill(1);

  const matrix = new Cooccurrences();
  let read = 0;
  for (const batch of corpus.batches()) {
    matrix.addBatch(batch, settings.window);
    read += batch.length;
    await options.monitor.progress('Counting pairs of words', read, corpus.length);
  }
  const cells = matrix.shuffledCells(random);

  return {
    kernel: 'glove',
    memory,
    threads,
    epochLength: cells.length * NUMBERS_IN_A_CELL,
    *tasks() {
      for (let start = 0; start < cells.length; start += CELLS_IN_A_BATCH) {
        const batch = matrix.readCells(cells.subarray(start, start + CELLS_IN_A_BATCH));
        yield { batch, parameters: [settings.learningRate] };
      }
    },
    result() {
      const vectors = table.copy(0, words.length);
      table.copy(words.length, words.length).forEach((value, at) => (vectors[at] += value));
      return new WordVectors({ words, width, vectors, normalisation: 'clinical' });
    },
  };
}
