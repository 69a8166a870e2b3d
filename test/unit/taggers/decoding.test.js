import { expect, test } from 'vitest';
import { Random } from '../../../electron/engine/common/random.ts';
import { Decoder } from '../../../electron/engine/taggers/bio.ts';
import { annotatedSentences, holdOut, trainingSet } from '../../../electron/engine/taggers/examples.ts';
import { DocumentTagger } from '../../../electron/engine/taggers/document-tagger.ts';
import { tagSentences } from '../../../electron/engine/taggers/tagging.ts';
import { segment } from '../../../electron/engine/text/segment.ts';

const flat = (tags) => ({
  transitions: new Float32Array(tags * tags),
  start: new Float32Array(tags),
  end: new Float32Array(tags),
});

test('confidence is the probability of exactly that span, among the taggings that are allowed', () => {
  // O, B and I weigh 1, 4, 100 and then 2, 1, 1. Allowed: OO 2, OB 1, BO 8, BB 4, BI 4.
  const emissions = Float32Array.from([1, 4, 100, 2, 1, 1], Math.log);
  const [sentence] = segment('chest pain');
  expect(new Decoder(['problem'], flat(3)).spans(sentence, emissions)).toEqual([
    { start: 0, end: 5, label: 'problem', confidence: expect.closeTo(12 / 19, 6) },
  ]);
});

test('without a CRF each tag is chosen alone, and one that continues nothing begins an entity', () => {
  const [sentence] = segment('one two six');
  const emissions = Float32Array.from([0, 9, 0, 0, 0, 0, 0, 0, 3, 5, 0, 0, 0, 0, 9]);
  expect(new Decoder(['a', 'b'], null).spans(sentence, emissions)).toMatchObject([
    { start: 0, end: 3, label: 'a' },
    { start: 4, end: 11, label: 'b' },
  ]);
});

test("an entity never continues with another label's tag", () => {
  const [sentence] = segment('one two');
  const spans = new Decoder(['a', 'b'], flat(5)).spans(
    sentence,
    Float32Array.from([0, 9, 0, 0, 0, 0, 0, 0, 3, 5]),
  );
  expect(spans.map(({ start, label }) => [start, label])).toEqual([
    [0, 'a'],
    [4, 'b'],
  ]);
});

test('a 5 MB note with no line break or full stop is tagged whole, in windows', async () => {
  let longest = 0;
  const network = {
    labels: ['problem'],
    decoder: async () => new Decoder(['problem'], flat(3)),
    async emissions(sentences) {
      longest = Math.max(longest, ...sentences.map((words) => words.length));
      return sentences.map((words) => {
        const scores = new Float32Array(3 * words.length);
        words.forEach((word, at) => (scores[3 * at + ['chest', 'pain'].indexOf(word) + 1] = 9));
        return scores;
      });
    },
  };
  const phrase = 'longstanding intermittent retrosternal chest pain radiating, ';
  const repeats = Math.ceil(5e6 / phrase.length);
  const documents = [{ text: '' }, { text: phrase.repeat(repeats) }, { text: 'chest pain' }];
  const tagger = {
    poolTokens: 24_000,
    poolsAtOnce: 1,
    tag: (sentences, afterBatch) => tagSentences(network, sentences, afterBatch),
  };
  const tagged = (await Array.fromAsync(new DocumentTagger(tagger, async () => {}).tag(documents))).flat();
  expect(tagged.map(({ spans }) => spans.length)).toEqual([0, repeats, 1]);
  const first = phrase.indexOf('chest');
  expect(
    tagged[1].spans.every(({ start, end }, at) => start === at * phrase.length + first && end === start + 10),
  ).toBe(true);
  expect(longest).toBe(200);
});

test('training sees one tag a token, and says what that left out', () => {
  const spans = [
    { start: 0, end: 15, label: 'problem' },
    { start: 5, end: 9, label: 'site' },
    {
      start: 0,
      end: 15,
      label: 'site',
      fragments: [
        [0, 4],
        [10, 15],
      ],
    },
    { start: 22, end: 26, label: 'drug' },
  ];
  const { labels, examples, losses } = trainingSet(
    annotatedSentences({ text: 'Left knee aches. Took aspirin.', spans }),
  );
  expect(labels).toEqual(['drug', 'problem']);
  expect(examples.map(({ tags }) => tags)).toEqual([
    [3, 4, 4, 0],
    [0, 1, 0],
  ]);
  expect(losses).toEqual(
    [/overlap.*: 1/, /several pieces: 1/, /widened.*: 1/].map((pattern) => expect.stringMatching(pattern)),
  );
});

test.each([
  [20, 3, [51, 9]],
  [1, 1000, [850, 150]],
  [3, 10, [30, 0]],
])('%i documents of %i sentences are split %j for validation', (documents, sentences, sizes) => {
  const corpus = Array.from({ length: documents }, (_, document) =>
    Array(sentences).fill({ document, gold: [{}] }),
  );
  const [training, validation] = holdOut(corpus, new Random(0));
  expect([training.length, validation.length]).toEqual(sizes);
  expect(new Set(training).isDisjointFrom(new Set(validation))).toBe(documents > 1);
});

test('the only note with an entity is never set aside', () => {
  const corpus = Array.from({ length: 20 }, (_, document) => [{ gold: document === 0 ? [{}] : [] }]);
  for (let seed = 0; seed < 20; seed++)
    expect(holdOut(corpus, new Random(seed))).toEqual([corpus.flat(), []]);
});
