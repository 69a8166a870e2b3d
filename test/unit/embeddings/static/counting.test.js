import { describe, expect, test, vi } from 'vitest';
import { silentMonitor } from '../../../../electron/engine/common/monitor.ts';
import { Random } from '../../../../electron/engine/common/random.ts';
import { Cooccurrences } from '../../../../electron/engine/embeddings/static/cooccurrence.ts';
import { encodeCorpus } from '../../../../electron/engine/embeddings/static/encoded-corpus.ts';
import { aliasTable, keepThresholds } from '../../../../electron/engine/embeddings/static/sampling.ts';
import { topicCorpus } from './invented-corpus.js';

const numbersOf = (encoded) => [...encoded.batches()].flatMap((batch) => [...batch]);

describe('an encoded corpus', () => {
  test('is normalised, sorted by count then code point, and has no rare words', async () => {
    const corpus = () => [
      [
        ['BP', '125', 'rare', 'bp'],
        ['😀', '150', 'ﬁ'],
      ],
      [['ﬁ', '😀', 'Bp']],
    ];
    const encoded = await encodeCorpus(corpus, 2, silentMonitor);
    expect(encoded).toMatchObject({
      words: ['bp', '100', 'ﬁ', '😀'],
      counts: [3, 2, 2, 2],
      tokens: 10,
      length: 12,
    });
    expect(numbersOf(encoded)).toEqual([0, 1, 0, -1, 3, 1, 2, -1, 2, 3, 0, -1]);
  });

  test('cuts a long sentence into pieces of 1,000', async () => {
    const encoded = await encodeCorpus(() => [[Array(25_500).fill('a')]], 1, silentMonitor);
    const pieces = numbersOf(encoded).join('').split('-1').slice(0, -1);
    expect(pieces.map((piece) => piece.length)).toEqual([...Array(25).fill(1000), 500]);
  });

  test('gives the same batches when it is too long to keep', async () => {
    const corpus = vi.fn(topicCorpus(4000));
    const streamed = await encodeCorpus(corpus, 800, silentMonitor, 15_000);
    const kept = await encodeCorpus(topicCorpus(4000), 800, silentMonitor);
    expect(numbersOf(streamed)).toEqual(numbersOf(kept));
    expect(numbersOf(streamed)).toHaveLength(streamed.length);
    expect(corpus).toHaveBeenCalledTimes(3);
  });
});

test('the alias table draws each word in proportion to its weight', () => {
  const weights = [50, 1, 7, 7, 0.5, 30, 4.5];
  const table = aliasTable(weights);
  const shares = weights.map(() => 0);
  for (const word of weights.keys()) {
    shares[word] += table[word * 2] / 2 ** 32 / weights.length;
    shares[table[word * 2 + 1]] += (1 - table[word * 2] / 2 ** 32) / weights.length;
  }
  expect(shares).toEqual(weights.map((weight) => expect.closeTo(weight / 100, 8)));
});

test('subsampling keeps a word with probability √(s/f) + s/f, at most 1', () => {
  const kept = Array.from(keepThresholds([899, 100, 1], 1e-3), (bits) => bits / 2 ** 32);
  expect(kept).toEqual([0.034464, 0.11, 1].map((share) => expect.closeTo(share, 5)));
});

describe('co-occurrence', () => {
  function cellsOf(matrix) {
    const numbers = matrix.readCells(matrix.shuffledCells(new Random(0)));
    const counts = new Float32Array(numbers.buffer);
    const cell = (_, at) => [`${numbers[at * 3]},${numbers[at * 3 + 1]}`, counts[at * 3 + 2]];
    return Array.from({ length: numbers.length / 3 }, cell);
  }

  test('adds 1/distance to both cells, within the window and the sentence', () => {
    const matrix = new Cooccurrences();
    matrix.addBatch(Int32Array.of(0, 1, 0, 2, -1, 3, -1), 2);
    const expected = { '0,0': 1, '0,1': 2, '1,0': 2, '0,2': 1, '2,0': 1, '1,2': 0.5, '2,1': 0.5 };
    expect(cellsOf(matrix).sort()).toEqual(Object.entries(expected).sort());
  });

  const chain = Int32Array.from({ length: 10_001 }, (_, at) => at);

  test('keeps every count as its table grows', () => {
    const matrix = new Cooccurrences();
    matrix.addBatch(chain, 1);
    matrix.addBatch(chain, 1);
    const cells = new Map(cellsOf(matrix));
    expect(cells.size).toBe(20_000);
    expect(new Set(cells.values())).toEqual(new Set([2]));
  });

  test('refuses more pairs than its limit', () => {
    expect(() => new Cooccurrences(9999).addBatch(chain, 1)).toThrow('GloVe can hold 9,999 different pairs');
  });
});
