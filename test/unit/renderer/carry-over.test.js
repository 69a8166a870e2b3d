import { expect, test } from 'vitest';
import { carriedOver } from '../../../renderer/experiments/carry-over.ts';
import { withItem, withoutItem } from '../../../renderer/experiments/draft.ts';

const vectors = (text, method) => ({ name: `${text}-${method}`, method, corpora: [text] });
const template = (text, epochs) => ({
  ...{ name: 'quick', corpus: 'c', seeds: 3, folds: 3, defaults: { settings: { epochs, refit: false } } },
  embeddings: [vectors(text, 'word2vec'), vectors(text, 'fasttext')],
  arms: ['word2vec', 'fasttext'].map((name) => ({ name, embedding: `${text}-${name}` })),
});
const [base, next] = [template('clinic', 24), template('ward', 12)];

test('what a person typed, added and removed outlasts a change of the template’s corpora', () => {
  const mine = { name: 'mine', notes: 5 };
  const plan = {
    ...withItem(withoutItem(withoutItem(base, 'arms', 0), 'embeddings', 0), 'arms', mine),
    ...{ name: 'trial', seeds: 5, folds: undefined, defaults: { settings: { epochs: 24, refit: true } } },
  };
  expect(carriedOver({ base, plan }, next)).toEqual({
    ...{ name: 'trial', corpus: 'c', seeds: 5, defaults: { settings: { epochs: 12, refit: true } } },
    embeddings: [next.embeddings[1]],
    arms: [next.arms[1], mine],
  });
});

test('an embedding of the old template stays while a person’s own arm reads it', () => {
  const plan = withItem(base, 'grids', {
    name: 'g',
    vary: { embedding: ['concat(starter,clinic-fasttext)'] },
  });
  expect(carriedOver({ base, plan }, next).embeddings).toEqual([...next.embeddings, base.embeddings[1]]);
});
