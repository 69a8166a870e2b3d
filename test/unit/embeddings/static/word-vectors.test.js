import { describe, expect, test } from 'vitest';
import { decodeBundle, encodeBundle } from '../../../../electron/engine/common/bundle.ts';
import { coverageOf } from '../../../../electron/engine/embeddings/static/coverage.ts';
import { ngramBuckets } from '../../../../electron/engine/embeddings/static/ngrams.ts';
import { WordVectors } from '../../../../electron/engine/embeddings/static/word-vectors.ts';

const trigrams = { shortest: 3, longest: 3, buckets: 2_000_000 };
// The buckets of <mg and mg>.
const ngrams = { ...trigrams, stored: Int32Array.of(846367, 1117705), vectors: Float32Array.of(2, 0, 4, 6) };

function vectorsWith(normalisation, extra) {
  const words = ['pain', 'MS', 'ms', '100', 'µg\n'];
  const vectors = Float32Array.of(1, 0, 3, 4, 0, 2, -1, 0, 0, 0);
  return new WordVectors({ words, width: 2, vectors, normalisation, ...extra });
}

describe('n-grams', () => {
  test("are hashed with fastText's signed bytes", () => {
    expect(ngramBuckets('mg', trigrams)).toEqual([846367, 1117705]);
    expect(ngramBuckets('µg', trigrams)[0]).toBe(1721111);
  });

  test('are runs of code points, with repeats and without bare marks', () => {
    expect(ngramBuckets('😀😀😀😀', trigrams)).toHaveLength(4);
    expect(ngramBuckets('ab', { ...trigrams, shortest: 1, longest: 2 })).toHaveLength(5);
    expect(ngramBuckets('</s>', trigrams)).toEqual([]);
  });
});

describe('looking up', () => {
  const tokens = ['Pain', 'MS', 'Ms', '125', '12', 'constructor'];

  test('applies the clinical normalisation', () => {
    expect(tokens.map((token) => vectorsWith('clinical').rowOf(token))).toEqual([0, 2, 2, 3, -1, -1]);
  });

  test('otherwise tries the token as written, lower-cased, then in clinical form', () => {
    expect(tokens.map((token) => vectorsWith('none').rowOf(token))).toEqual([0, 1, 2, 3, -1, -1]);
    expect(vectorsWith('none').exactVector('Pain')).toBeNull();
    expect(vectorsWith('clinical').exactVector('MS')).toEqual(Float32Array.of(3, 4));
  });

  test('composes an unknown word, counting an untrained n-gram as zeros', () => {
    const vectors = vectorsWith('clinical', { ngrams });
    expect(vectors.vectorOf('MG')).toEqual(Float32Array.of(3, 3));
    expect(vectors.vectorOf('mgxy')).toEqual(Float32Array.of(0.5, 0));
    expect(vectors.vectorOf('zzz')).toBeNull();
    expect(vectorsWith('clinical').vectorOf('mg')).toBeNull();
  });

  test('neighbours are the other words by cosine', () => {
    expect(vectorsWith('none').neighbours('Pain', 2)).toEqual([
      { word: 'MS', similarity: 0.6 },
      { word: 'ms', similarity: 0 },
    ]);
    expect(vectorsWith('none').neighbours('pain', 99)).toHaveLength(3);
    expect(vectorsWith('none').neighbours('unheard', 2)).toEqual([]);
  });
});

describe('bundles', () => {
  const original = vectorsWith('clinical', { ngrams });

  function restored(precision) {
    const bytes = Buffer.concat([...encodeBundle(original.toBundle(precision))]);
    return WordVectors.fromBundle(decodeBundle([bytes], bytes.length, 'the test'));
  }

  test('give back everything in float32', () => expect(restored('float32')).toEqual(original));

  test('are within half a step in int8', () => {
    const { vectors, ngrams: table, words } = restored('int8');
    expect(words).toEqual(original.words);
    expect([...vectors]).toEqual(
      [1, 0, (95 * 4) / 127, 4, 0, 2, -1, 0, 0, 0].map((x) => expect.closeTo(x, 5)),
    );
    expect([...table.vectors]).toEqual([2, 0, (85 * 6) / 127, 6].map((x) => expect.closeTo(x, 5)));
  });

  test('are refused when any part is missing or of the wrong size', () => {
    const { meta, arrays } = original.toBundle('int8');
    const faulty = Object.entries(arrays).flatMap(([name, array]) =>
      [undefined, array.subarray(1)].map((other) => ({ meta, arrays: { ...arrays, [name]: other } })),
    );
    for (const bundle of [...faulty, { meta: null, arrays }, { meta: { ...meta, width: 3 }, arrays }]) {
      expect(() => WordVectors.fromBundle(bundle)).toThrow('The saved word vectors are damaged.');
    }
  });
});

test('coverage counts tokens and types, and lists the most frequent unknown words', () => {
  const corpus = () => [
    [
      ['Pain', 'pain', 'Fever', '125'],
      ['ache', 'fever', '150'],
    ],
  ];
  expect(coverageOf(vectorsWith('clinical'), corpus)).toEqual({
    tokens: 7,
    unknownTokens: 3,
    types: 4,
    unknownTypes: 2,
    spellsUnknownWords: false,
    frequentUnknown: [
      { word: 'fever', count: 2 },
      { word: 'ache', count: 1 },
    ],
  });
});
