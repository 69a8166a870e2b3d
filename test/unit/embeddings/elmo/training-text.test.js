import { expect, it } from 'vitest';
import { silentMonitor } from '../../../../electron/engine/common/monitor.ts';
import { Random } from '../../../../electron/engine/common/random.ts';
import { bigramPerplexity, kneserNey } from '../../../../electron/engine/embeddings/elmo/bigram.ts';
import { checkCorpusSize, readCorpusIds } from '../../../../electron/engine/embeddings/elmo/corpus-ids.ts';
import { Streams } from '../../../../electron/engine/embeddings/elmo/streams.ts';
import { prepareText } from '../../../../electron/engine/embeddings/elmo/training-text.ts';
import { inventedCorpus } from './support.js';

async function textOf(corpus, mostTokens) {
  return prepareText(
    await readCorpusIds(corpus, 'clinical', 'notes', silentMonitor),
    { vocabulary: 100, mostTokens },
    new Random(1),
  );
}

it('holds out whole documents, one in twenty', async () => {
  const { training, heldOut } = await textOf(inventedCorpus({ documents: 40, sentences: 10 }));
  const documents = (sentences) => new Set(sentences.map((sentence) => Math.floor(sentence / 10)));
  expect([training.length, heldOut.length, documents(heldOut).size]).toEqual([380, 20, 2]);
  expect(documents(training).isDisjointFrom(documents(heldOut))).toBe(true);
});

it('samples a corpus past its budget, and holds out the same documents', async () => {
  const corpus = inventedCorpus({ documents: 40, sentences: 10 });
  const [whole, sampled] = [await textOf(corpus), await textOf(corpus, 500)];
  const lengths = sampled.training.map((at) => sampled.sentenceStarts[at + 1] - sampled.sentenceStarts[at]);
  const total = lengths.reduce((sum, length) => sum + length);
  expect([whole.isSample, sampled.isSample, total >= 500, total - lengths.at(-1) < 500]).toEqual([
    false,
    true,
    true,
    true,
  ]);
  expect(sampled.heldOut).toEqual(whole.heldOut);
  expect(whole.training).toEqual(expect.arrayContaining(sampled.training));
});

it('packs sentences into rows, with markers, and spells a rare word that it does not predict', async () => {
  const ids = await readCorpusIds(
    () => [[['A', 'b', 'rare'], [], ['b']]],
    'clinical',
    'notes',
    silentMonitor,
  );
  expect(ids.types.slice(2)).toEqual(['a', 'b', 'rare']);
  const text = { ...ids, wordOfType: Int32Array.of(0, 1, 4, 3, 2) };
  const { inputs, targets } = new Streams(text, [0, 1], { rows: 1, steps: 6, minWindows: 1 }).window(0);
  expect([...inputs]).toEqual([0, 2, 3, 4, 0, 3, 1, 4, 3, 2, 1, 3]);
  expect([...targets]).toEqual([4, 3, 2, 1, 3, 1, 2, 3, 4, 0, 3, 0]);
  const twoRows = new Streams(text, [0, 1], { rows: 2, steps: 2, minWindows: 1 });
  expect([0, 1].map((index) => [...twoRows.window(index).inputs])).toEqual([
    [0, 4, 1, 2],
    [2, 0, 3, 3, 4, 1, 3, 3],
  ]);
});

it('refuses a corpus past its limit', () => {
  expect(() => checkCorpusSize('notes', 2e8 + 1)).toThrow(/notes has more than 200 million tokens/);
});

it('gives bigram chances that sum to one, after a seen context or an unseen one', () => {
  const random = new Random(1);
  const pairs = Array.from({ length: 60 }, (_, at) => [at % 7, at % 9, Math.ceil(random.uniform() ** -1)]);
  for (const context of [0, 3, 9]) {
    const wanted = Array.from({ length: 10 }, (_, word) => [context, word]);
    const chances = kneserNey((visit) => pairs.forEach((pair) => visit(...pair)), 10, wanted);
    expect(Math.min(...chances)).toBeGreaterThan(0);
    expect(chances.reduce((sum, chance) => sum + chance)).toBeCloseTo(1, 10);
  }
});

it('nears the best perplexity that a bigram model can have', async () => {
  // A sentence is six targets, among which are choices of one in 8, 4, 3 and 8.
  const text = await textOf(inventedCorpus({ documents: 100, sentences: 50 }));
  expect(bigramPerplexity(text)).toBeCloseTo((8 * 4 * 3 * 8) ** (1 / 6), 1);
});
