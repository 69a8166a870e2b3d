import { expect, test } from 'vitest';
import { Phrases } from '../../../electron/engine/clinical/phrases.ts';

test('a word is tried against every ending that it has', () => {
  const phrases = new Phrases().add(['while *ing'], 'general').add(['after *ting'], 'special');
  expect(phrases.in(['after', 'eating'])).toEqual([{ first: 0, end: 2, meanings: ['special'] }]);
});
