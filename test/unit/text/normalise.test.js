import { expect, test } from 'vitest';
import { normalise } from '../../../electron/engine/text/normalise.ts';

test.each([
  ['125', '100'],
  ['048', '040'],
  ['0.3352', '0.3000'],
  ['120/85', '100/80'],
  ['Q12H', 'q10h'],
  ['A&amp;E', 'a&e'],
  ['hyper\u00ADtension', 'hypertension'],
  ['Me\u0301nie\u0300re', 'ménière'],
])('%j is looked up as %j, and as itself without normalisation', (token, word) => {
  expect([normalise(token, 'clinical'), normalise(token, 'none')]).toEqual([word, token]);
});
