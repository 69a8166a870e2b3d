import { expect, it } from 'vitest';
import { reviewing } from '../../support/review.js';

/** Each is annotated, and has no entity but those that are marked. */
const notesOf = (texts) =>
  Object.entries(texts).map(([id, text]) => [id, id, '2024-01-10', `${text} She has [[gout|problem]].`]);
const wordsIn = (rows) =>
  Object.fromEntries(rows.map(({ id, words }) => [id, words.map(({ text }) => text).join()]));

it('offers any name of the concept or of those below it, where no entity accounts for the words', async () => {
  const concepts = [
    'heart failure',
    'diabetes mellitus',
    'metformin',
    'Crohn disease',
    'hip fracture',
    'cancer',
  ];
  const review = await reviewing(
    notesOf({
      found: 'She has [[heart failure|problem]], and CHF.',
      abbreviated: 'Known chf.',
      below: 'She has HFrEF.',
      wrapped: 'Signs of cardiac\nfailure.',
      brand: 'On Glucophage.',
      possessive: 'Has Crohn’s disease.',
      plural: 'Two hip fractures.',
      capitals: 'Had chemotherapy for ALL.',
      second: 'No [[heart failure|problem]] last year. Now in heart failure.',
      denied: 'No [[heart failure|problem]].',
      singular: 'We met her son.',
      apart: 'A normal heart. Failure to attend.',
      another: 'She has [[diabetes insipidus|problem]].',
      ordinary: 'All is well after all her chemotherapy.',
    }),
    { any: concepts.map((concept) => ({ concept })) },
  );
  const { outside, inside, isComplete } = await review.misses();
  expect(wordsIn(outside)).toEqual({
    abbreviated: 'chf',
    below: 'HFrEF',
    wrapped: 'cardiac\nfailure',
    brand: 'Glucophage',
    possessive: 'Crohn’s',
    plural: 'hip fractures',
    capitals: 'ALL',
    second: 'heart failure',
  });
  expect([inside, isComplete]).toEqual([[], true]);
});

it('puts first those whom the words would move, finds missed exclusions, and drops those who are decided', async () => {
  const review = await reviewing(
    [
      ...notesOf({
        half: 'Has asthma.',
        joins: 'Has [[asthma|problem]], and takes montelukast.',
        barred: 'Has asthma and [[COPD|problem]], and takes [[montelukast|treatment]].',
        leaves: 'Has [[asthma|problem]] and emphysema or COPD, and takes [[montelukast|treatment]].',
        stays: 'Has [[asthma|problem]], and takes [[montelukast|treatment]].',
        irrelevant: 'Has COPD.',
      }),
      ['old', 'old', '2019-01-01', 'Had asthma, and has [[gout|problem]].'],
    ],
    {
      all: [{ concept: 'asthma', from: '2024-01-01' }, { concept: 'montelukast' }],
      none: [{ concept: 'COPD' }],
    },
  );
  const listed = async (limit) => {
    const { outside, inside, isComplete } = await review.misses(limit);
    return [
      ...[outside, inside].map((rows) => rows.map(({ id, isDecisive }) => id + (isDecisive ? '!' : ''))),
      isComplete,
    ];
  };
  expect(await listed()).toEqual([['joins!', 'half', 'barred'], ['leaves!'], true]);
  expect(await listed(1)).toEqual([['joins!'], ['leaves!'], false]);
  review.decide('joins', 'included');
  review.decide('leaves', 'excluded');
  expect(await listed()).toEqual([['half', 'barred'], [], true]);
});
