// word2vec and fastText: the same kernel, with different constants and, for fastText, n-gram rows.
import { rowIn } from '../../common/floats.ts';
import type { StaticSettings } from '../../../contract/learning/embedding-kinds.ts';
import type { Monitor } from '../../common/monitor.ts';
import { Random } from '../../common/random.ts';
import { LONGEST_BATCH, LONGEST_SENTENCE, type EncodedCorpus } from './encoded-corpus.ts';
import { MemoryLayout, PaddedRows, rowBytesFor } from './kernel-memory.ts';
import { composeInPlace } from './ngrams.ts';
import type { KernelWork, ThreadSetup } from './kernel-work.ts';
import { aliasTable, keepThresholds } from './sampling.ts';
import { wordParts } from './word-parts.ts';
import { WordVectors } from './word-vectors.ts';

const variants = {
  word2vec: { subsampling: 1e-3, negativePower: 0.75, redrawsTarget: false, spread: 0.5, scheme: null },
  fasttext: {
    subsampling: 1e-4,
    negativePower: 0.5,
    redrawsTarget: true,
    spread: 1,
    scheme: { shortest: 3, longest: 6, buckets: 2_000_000 },
  },
};

/** The target and its five negatives. */
const TARGETS = 6;
const LOWEST_RATE_SHARE = 1e-4;

export type PredictionMethod = keyof typeof variants;

export async function planPrediction(
  method: PredictionMethod,
  corpus: EncodedCorpus,
  settings: StaticSettings,
  options: { threads: number; monitor: Monitor },
): Promise<KernelWork> {
  const { subsampling, negativePower, redrawsTarget, spread, scheme } = variants[method];
  const { words, counts } = corpus;
  const { width, window, epochs, learningRate } = settings;
  const parts = await wordParts(words, scheme, options.monitor);
  const inputRows = words.length + parts.stored.length;
  const rowBytes = rowBytesFor(width);

  const layout = new MemoryLayout();
  const shared = layout.reserve({
    inputs: inputRows * rowBytes,
    outputs: words.length * rowBytes,
    partStarts: parts.starts.byteLength,
    parts: parts.rows.byteLength,
    gains: parts.gains.byteLength,
    keepBelow: words.length * 4,
    aliases: words.length * 8,
  });
  const constants = {
    rowBytes,
    wordCount: words.length,
    widestRadius: window,
    isSkipGram: Number(settings.architecture === 'skip-gram'),
    redrawsTarget: Number(redrawsTarget),
  };
  const threads = Array.from({ length: options.threads }, (): ThreadSetup => {
    const { inbox, ...own } = layout.reserve({
      hidden: rowBytes,
      error: rowBytes,
      targets: TARGETS * 4,
      steps: TARGETS * 4,
      gathered: 2 * window * parts.mostInAWord * 4,
      sentence: LONGEST_SENTENCE * 4,
      inbox: LONGEST_BATCH * 4,
    });
    return { inbox, globals: { ...constants, ...shared, ...own } };
  });

  const memory = layout.allocate(words.length, width);
  new Uint32Array(memory.buffer, shared.partStarts).set(parts.starts);
  new Uint32Array(memory.buffer, shared.parts).set(parts.rows);
  new Float32Array(memory.buffer, shared.gains).set(parts.gains);
  new Uint32Array(memory.buffer, shared.keepBelow).set(keepThresholds(counts, subsampling));
  new Uint32Array(memory.buffer, shared.aliases).set(aliasTable(counts.map((n) => n ** negativePower)));
  const random = new Random(settings.seed);
  const inputs = new PaddedRows(memory, shared.inputs, inputRows, width);
  inputs.randomise(random, spread / width);

  const rateAfter = (read: number): number =>
    learningRate * Math.max(LOWEST_RATE_SHARE, 1 - read / (epochs * corpus.length));

  return {
    kernel: 'prediction',
    memory,
    threads,
    epochLength: corpus.length,
    *tasks(epoch) {
      let read = epoch * corpus.length;
      for (const batch of corpus.batches()) {
        yield { batch, parameters: [rateAfter(read), rateAfter(read + batch.length), random.bits()] };
        read += batch.length;
      }
    },
    result() {
      const vectors = inputs.copy(0, words.length);
      if (!scheme) return new WordVectors({ words, width, vectors, normalisation: 'clinical' });
      const ngrams = {
        ...scheme,
        stored: parts.stored,
        vectors: inputs.copy(words.length, parts.stored.length),
      };
      words.forEach((word, row) => composeInPlace(rowIn(vectors, row, width), word, ngrams));
      return new WordVectors({ words, width, vectors, normalisation: 'clinical', ngrams });
    },
  };
}
