import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { gzipSync } from 'node:zlib';
import * as fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { UserError } from '../../../../electron/contract/errors.ts';
import { silentMonitor } from '../../../../electron/engine/common/monitor.ts';
import { Random } from '../../../../electron/engine/common/random.ts';
import { WordVectors } from '../../../../electron/engine/embeddings/static/word-vectors.ts';
import { readVectorFile } from '../../../../electron/engine/embeddings/static/files/read.ts';
import { word2vecText } from '../../../../electron/engine/embeddings/static/files/write.ts';
import { describeWithSharedData, scratchFolder, sharedData } from '../../../support/shared.js';
import { recordingMonitor } from './invented-corpus.js';

const folder = scratchFolder();

function read(content, options) {
  writeFileSync(join(folder, 'vectors.dat'), content);
  return readVectorFile(join(folder, 'vectors.dat'), { monitor: silentMonitor, ...options });
}

async function expectRefusal(content, cause) {
  const error = await read(content).catch((thrown) => thrown);
  expect(error).toBeInstanceOf(UserError);
  expect(error.message).toMatch(/^vectors\.dat /);
  expect(error.message).toContain(cause);
}

const joined = (...parts) =>
  Buffer.concat(parts.flat(2).map((part) => Buffer.from(typeof part === 'string' ? part : part.buffer)));

const words = ['pain', 'µg', '100'];
const rows = [Float32Array.of(0.5, -1, 2), Float32Array.of(0.001, 0, -30), Float32Array.of(7, 8.25, 9)];
const values = Float32Array.from(rows.flatMap((row) => [...row]));
const glove = 'pain 0.5 -1 2\nµg 1e-3 0.0 -3.0E+1\n100 +7 8.25 9.\n';
const text = `3 3\n${glove}`;
const binary = (end, header = '3 3\n', table = rows) =>
  joined(
    header,
    words.map((word, at) => [`${word} `, table[at], end]),
  );

function fastText(changes) {
  const model = { version: 12, kind: 2, buckets: 0, pruned: -1n, quantised: 0, count: 3, rows, ...changes };
  const { version, kind, buckets, count } = model;
  return joined(
    Int32Array.of(793712314, version, 3, 5, 5, 1, 5, 1, 2, kind, buckets, 3, 3, 100),
    [Float64Array.of(1e-4), Int32Array.of(count, count, 0), BigInt64Array.of(99n, model.pruned)],
    words.map((word) => [`${word}\0`, BigInt64Array.of(33n), Uint8Array.of(0)]),
    [Uint8Array.of(model.quantised), BigInt64Array.of(BigInt(count + buckets), 3n), model.rows],
    [Uint8Array.of(0), BigInt64Array.of(3n, 3n), new Float32Array(9)],
  );
}

describe.each([
  ['word2vec text', text],
  ['GloVe text', glove],
  ['fastText .vec', text.replaceAll('\n', ' \n')],
  ['word2vec binary', binary('\n')],
  ['word2vec binary with no line feeds', binary('')],
  ['fastText .bin', fastText()],
])('%s', (_, content) => {
  test('loads, also gzipped', async () => {
    for (const bytes of [content, gzipSync(content)]) {
      const monitor = recordingMonitor();
      const expected = { words, width: 3, vectors: values, normalisation: 'none' };
      expect(await read(bytes, { monitor })).toMatchObject(expected);
      expect(monitor.warnings).toEqual([]);
    }
  });

  test('keeps the first words', async () => {
    const expected = { words: words.slice(0, 2), vectors: values.slice(0, 6) };
    expect(await read(content, { maxWords: 2 })).toMatchObject(expected);
    expect((await read(content, { maxWords: 50 })).words).toEqual(words);
  });

  test('is refused when cut short', async () => {
    await expectRefusal(Buffer.from(content).subarray(0, -6), 'cut short');
    await expectRefusal(gzipSync(content).subarray(0, -12), 'cut short');
  });
});

describe('text as people save it', () => {
  test.each([
    ['Windows line ends', (file) => file.replaceAll('\n', '\r\n')],
    ['returns alone', (file) => file.replaceAll('\n', '\r')],
    ['a byte-order mark', (file) => `\ufeff${file}`],
    ['tabs', (file) => file.replaceAll(' ', '\t')],
    ['aligned columns', (file) => file.replaceAll(' ', '   ').replaceAll('\n', '\n ')],
    ['empty lines', (file) => `\n${file.replaceAll('\n', '\n \n')}`],
    ['no final line end', (file) => file.trimEnd()],
  ])('%s', async (_, change) => {
    for (const file of [text, glove])
      expect(await read(change(file))).toMatchObject({ words, vectors: values });
  });

  test('words may hold spaces', async () => {
    expect((await read('. . . 1 2\nat home 3 4\n  5 6\n')).words).toEqual(['. . .', 'at home', ' ']);
  });

  test('a repeated word keeps its first vector, with a warning', async () => {
    const monitor = recordingMonitor();
    const { words, vectors } = await read('4 2\na 1 2\na 3 4\nb 5 6\nb 7 8\n', { monitor });
    expect([words, [...vectors]]).toEqual([
      ['a', 'b'],
      [1, 2, 5, 6],
    ]);
    expect(monitor.warnings).toEqual([expect.stringContaining('has 2 repeated words, the first at line 3')]);
  });

  test('words in another encoding get a warning', async () => {
    const monitor = recordingMonitor();
    await read(Buffer.from(text, 'latin1'), { monitor });
    expect(monitor.warnings).toEqual([expect.stringContaining('has 1 garbled word, at line 3')]);
  });
});

const withNaN = rows.with(1, Float32Array.of(0, NaN, 0));

test.each([
  ['too few numbers', text.replace(' 0.0', ''), 'line 3: it has 2 numbers, but the width is 3'],
  ['too many numbers', glove.replace('8.25', '8 25'), 'line 3: it has 4 numbers, but the width is 3'],
  ['a wrong width in the header', `3 4\n${glove}`, 'line 2: it has 3 numbers, but the width is 4'],
  ['NaN', glove.replace('-1', 'nan'), 'line 1: value 2 is not a finite number'],
  ['overflow', text.replace('8.25', '1e39'), 'line 4: value 2 is not a finite number'],
  ['hexadecimal', text.replace('8.25', '0x10'), 'line 4: value 2 is not a finite number'],
  ['decimal commas', glove.replaceAll('.', ','), 'decimal commas'],
  ['missing lines', `4 3\n${glove}`, 'promises 4 words, and it has 3'],
  ['extra lines', `2 3\n${glove}`, 'goes on after the 2 words'],
  ['an absurd count', `99999999999 300\n${glove}`, 'too small for the 99,999,999,999 words'],
  ['an absurd width', gzipSync(`1 12000\n${glove}`), 'the width must be 1 to 10,000'],
  ['no words', '0 300\n', 'holds no word vectors'],
  ['an empty file', '', 'is empty'],
  ['prose', 'Seen in clinic today.\n', 'is not a word2vec, GloVe or fastText file: line 1'],
  ['an endless line', 'a'.repeat(3e6), 'line 1 is over 1 MB long'],
  ['UTF-16', Buffer.from(`\ufeff${text}`, 'utf16le'), 'Save it as UTF-8'],
  ['a zip', 'PK\x03\x04', 'Unpack it'],
  ['damaged gzip', gzipSync(text).fill(0xff, 10, 20), 'cannot be decompressed'],
  ['binary NaN', binary('\n', '3 3\n', withNaN), 'not finite, at word 2'],
  ['a wrong binary width', binary('\n', '3 2\n'), 'wrong width'],
  ['quantised fastText', fastText({ quantised: 1, kind: 3, pruned: 0n }), 'quantised'],
  ['pruned fastText', fastText({ pruned: 0n }), 'pruned'],
  ['supervised fastText', fastText({ kind: 3 }), 'supervised'],
  ['unsigned fastText', fastText().subarray(8), 'no signature'],
  ['a later fastText', fastText({ version: 13 }), 'version 13'],
  ['fastText NaN', fastText({ rows: withNaN }), 'not finite, at word 2'],
  ['absurd buckets', fastText({ buckets: 2e9 }), 'too small for 2,000,000,003 vectors'],
  ['an absurd dictionary', fastText({ count: 2e9 }), 'too small for the 2,000,000,000 words'],
  ['negative buckets', fastText({ buckets: -1 }), 'make no sense'],
])('refuses %s', (_, content, cause) => expectRefusal(content, cause));

test('refuses a fastText model cut at any byte', async () => {
  const model = fastText({ buckets: 1, rows: [...rows, Float32Array.of(1, 1, 1)] });
  for (let length = 4; length < model.length; length++)
    await expectRefusal(model.subarray(0, length), 'cut short');
});

test('refuses a missing file, a folder and a senseless number of words', async () => {
  const options = { monitor: silentMonitor };
  await expect(readVectorFile(join(folder, 'absent'), options)).rejects.toMatchObject({ code: 'not-found' });
  await expect(readVectorFile(folder, options)).rejects.toThrow('is not a file');
  await expect(read(text, { maxWords: 0 })).rejects.toMatchObject({ code: 'usage' });
});

test('can be cancelled', async () => {
  const cancelled = new UserError('cancelled', 'Cancelled.');
  const monitor = { ...silentMonitor, progress: () => Promise.reject(cancelled) };
  await expect(read(gzipSync(text), { monitor })).rejects.toBe(cancelled);
});

test('fastText n-grams compose known and unknown words, also when few words are kept', async () => {
  const model = fastText({ buckets: 1, rows: [...rows, Float32Array.of(3, 1, 2)] });
  const vectors = await read(model, { maxWords: 1 });
  // "pain" has four trigrams, all in the one bucket.
  expect(vectors.exactVector('pain')).toEqual(Float32Array.of(2.5, 0.6, 2));
  expect(vectors.exactVector('ache')).toEqual(Float32Array.of(3, 1, 2));
});

describe('export, then import', () => {
  const exported = (words, vectors) =>
    [...word2vecText(new WordVectors({ words, width: vectors.length / words.length, vectors }))].join('');

  test('gives back every float32', () => {
    const float = fc.float({ noNaN: true, noDefaultInfinity: true }).map((value) => value + 0);
    const property = fc.asyncProperty(fc.array(float, { minLength: 1 }), async (floats) => {
      expect([...(await read(exported(['a'], Float32Array.from(floats)))).vectors]).toEqual(floats);
    });
    return fc.assert(property, { seed: 1 });
  });

  test('works across the edges of chunks', async () => {
    const many = Array.from({ length: 5000 }, (_, at) => `é${at}`);
    const vectors = new Random(0).normalArray(many.length * 50, 1);
    const content = exported(many, vectors);
    for (const file of [content, gzipSync(content.slice(content.indexOf('\n') + 1), { level: 1 })]) {
      const again = await read(file);
      expect(again.words).toEqual(many);
      expect(again.vectors.every((value, at) => value === vectors[at])).toBe(true);
    }
  });

  test('still finds tokens by their clinical form, and survives white space in words', async () => {
    const again = await read(exported(['100', 'q10h', '\n', 'type 2'], Float32Array.of(1, 2, 3, 4)));
    expect(['125', 'Q12H', '&#10;'].map((token) => again.rowOf(token))).toEqual([0, 1, 2]);
    expect([...again.vectors]).toEqual([1, 2, 3, 4]);
  });
});

describeWithSharedData('published vector files', () => {
  const pathOf = (name) => join(sharedData, 'fixtures/vectors', name);
  const load = (name) => readVectorFile(pathOf(name), { monitor: silentMonitor });

  test.each([
    ['crime-and-punishment.bin', 291, 5],
    ['crime-and-punishment.vec', 291, 5],
    ['euclidean_vectors.bin', 2747, 10],
    ['glove.6B.50d.subset.txt', 8453, 50],
    ['lee_fasttext_new.bin', 1763, 10],
    ['test_glove.txt', 76, 50],
    ['word2vec_pre_kv_c', 1750, 10],
  ])('%s loads, also gzipped', async (name, count, width) => {
    const vectors = await load(name);
    expect([vectors.words.length, vectors.width]).toEqual([count, width]);
    const unzipped = await read(gzipSync(readFileSync(pathOf(name)), { level: 1 }));
    expect(unzipped.vectors.every((value, at) => value === vectors.vectors[at])).toBe(true);
  });

  test('the model with no signature is refused by name', () =>
    expect(load('non_ascii_fasttext.bin')).rejects.toThrow(/^non_ascii_fasttext\.bin .* no signature/));

  test('a .bin composes the vectors that fastText wrote to its .vec', async () => {
    const [model, written] = await Promise.all(
      ['bin', 'vec'].map((end) => load(`crime-and-punishment.${end}`)),
    );
    expect(model.words).toEqual(written.words);
    expect([...model.vectors]).toEqual(Array.from(written.vectors, (value) => expect.closeTo(value, 4)));
  });

  test.each([
    ['lee_fasttext_new.bin', 'the', [-0.330222, -0.31812, 0.100512]],
    ['lee_fasttext_new.bin', 'hypertension', [-0.281157, -0.208664, 0.107909]],
    ['lee_fasttext_new.bin', 'µg', [0.127523, 0.312584, 0.253495]],
    ['crime-and-punishment.bin', 'Раскольниковым', [-0.010222, 0.048316, 0.032245]],
    ['euclidean_vectors.bin', 'fly', [0.700036, 0.830258, -0.496695]],
  ])('%s gives "%s" the vector that gensim does', async (name, word, start) => {
    const vector = (await load(name)).exactVector(word);
    expect([...vector.subarray(0, 3)]).toEqual(start.map((value) => expect.closeTo(value, 5)));
  });
});
