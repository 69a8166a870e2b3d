import { expect, test } from 'vitest';
import { Random } from '../../../electron/engine/common/random.ts';
import { casingOf, characterIds } from '../../../electron/engine/taggers/bilstm-crf/spelling.ts';
import {
  cleaned,
  countUnknown,
  UNKNOWN_ROW,
  wordLookup,
} from '../../../electron/engine/embeddings/static/word-lookup.ts';
import { WordVectors } from '../../../electron/engine/embeddings/static/word-vectors.ts';
import { augmented } from '../../../electron/engine/taggers/training/augment.ts';
import { epochBatches } from '../../../electron/engine/taggers/training/epoch.ts';

const vectors = new WordVectors({
  words: ['rash', 'b.d'],
  width: 1,
  vectors: Float32Array.of(1, 2),
  normalisation: 'none',
});

test('letter case falls into the first class that fits', () => {
  const tokens = ['75', 'nightly', 'q4h', 'IV', 'Keppra', 'HbA1c', 'mEq', '.', '2.5', 'pH7x'];
  expect(tokens.map(casingOf)).toEqual([0, 1, 1, 2, 3, 3, 4, 4, 5, 6]);
});

test('a word keeps its last characters, and one outside ASCII is unknown', () => {
  expect([[...characterIds('a😀', 3)], [...characterIds('abcd~', 2)]]).toEqual([
    [67, 1, 0],
    [70, 96],
  ]);
});

test('the clean-up strips quotation marks and outer punctuation, but never a whole token', () => {
  expect(['route:', '+15', 't.i.d.', '“rash.”', "'+ve-'", '-', '3+'].map(cleaned)).toEqual([
    'route',
    '15',
    't.i.d',
    'rash',
    've',
    '-',
    '3+',
  ]);
});

test('unknown words are counted before and after the clean-up, which is used only if asked for', () => {
  expect(countUnknown(vectors, ['Rash', 'B.D.', 'B.D.', 'itch'])).toEqual({
    tokens: 4,
    types: 3,
    before: { tokens: 3, types: 2 },
    after: { tokens: 1, types: 1 },
  });
  const found = [true, false].map((cleanUnknown) =>
    wordLookup(vectors, [], { cleanUnknown, composeUnknown: false })('B.D.'),
  );
  expect(found).toEqual([Float32Array.of(2), UNKNOWN_ROW]);
});

test('a swapped mention keeps its label, and the words around it stay', () => {
  const examples = [
    { words: ['Took', 'folic', 'acid', 'for', 'pallor'], tags: [0, 1, 2, 0, 3] },
    { words: ['iron'], tags: [1] },
  ];
  const random = new Random(0);
  const seen = Array.from(
    { length: 20 },
    () => augmented(examples, { mentionSwap: 0.9, upperCasing: 0, separators: 0 }, random)[0],
  );
  expect(new Set(seen.map(({ words, tags }) => `${words.join(' ')} ${tags.join('')}`))).toEqual(
    new Set(['Took folic acid for pallor 01203', 'Took iron for pallor 0103']),
  );
});

test('separators go beside entities, never inside one, and are not entities themselves', () => {
  const example = { words: ['She', 'took', 'folic', 'acid', 'daily'], tags: [0, 0, 1, 2, 3] };
  const settings = { mentionSwap: 0, upperCasing: 0, separators: 0.9 };
  const shapes = augmented(Array(100).fill(example), settings, new Random(0)).map(({ words, tags }) =>
    words.map((word, at) => (/\w/.test(word) ? word : '_') + tags[at]).join(' '),
  );
  for (const shape of shapes) expect(shape).toMatch(/^She0 took0( _0)? folic1 acid2( _0)? daily3( _0)?$/);
  expect(new Set(shapes).size).toBe(8);
});

test("Hofer's batches hold one length each, and a corpus alongside gives no more than the target", () => {
  const of = (...lengths) =>
    lengths.map((length) => ({ words: Array(length).fill('a'), tags: Array(length).fill(0) }));
  const settings = { equalLengths: true, batchSize: 2, mentionSwap: 0, upperCasing: 0, separators: 0 };
  const batches = epochBatches(of(9, 10, 9, 9), [of(1, 1, 1, 1, 1, 1)], settings, 1, new Random(0));
  const shapes = batches.map(({ head, examples }) => `${head}: ${examples.map(({ words }) => words.length)}`);
  expect(shapes.sort()).toEqual(['0: 10', '0: 9', '0: 9,9', '1: 1,1', '1: 1,1']);
});
