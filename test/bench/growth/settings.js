// Rules files and plans that stand for far more than they hold.
import { join } from 'node:path';
import { builtInRules } from '../../../electron/engine/clinical/built-in-rules.ts';
import { designOf, parsePlan } from '../../../electron/engine/workflows/experiments/design.ts';
import { readRules, tryRules } from '../../../electron/engine/workflows/extraction/rules.ts';
import { folderWith, times, wordFor } from './support.js';

const each = (n, make) => Array.from({ length: n }, (_, at) => make(at));

const tried = (changeOf) => (n) => {
  const folder = folderWith({ 'rules.json': JSON.stringify({ ...builtInRules, ...changeOf(n) }) });
  return () =>
    tryRules({ rules: readRules(join(folder, 'rules.json')), text: `${'a b '.repeat(100)}[[cough]].` });
};
const withPhrases = (phrasesOf) =>
  tried((n) => ({ cues: [{ ...builtInRules.cues[0], name: 'Ours', phrases: phrasesOf(n) }] }));
const planned = (planOf) => (n) => {
  const plan = { name: 'study', corpus: 'notes', arms: [{ name: 'first' }], ...planOf(n) };
  return () => designOf(parsePlan(plan));
};

export const settingCases = {
  'rules file: plain phrases': withPhrases((n) => each(n, (at) => `not ${wordFor(at)}`)),
  'rules file: choices within words': withPhrases((n) =>
    each(n / 10, (at) => wordFor(at) + '{a|b}'.repeat(10)),
  ),
  'rules file: choices of words': withPhrases((n) =>
    each(n / 10, (at) => `${'{a|b} '.repeat(10)}${wordFor(at)}`),
  ),
  'rules file: optional words': withPhrases((n) => [`${'{|a} '.repeat(n / 10)}b`]),
  'rules file: endings': withPhrases((n) => each(n, (at) => `*${wordFor(at)}`)),
  'rules file: headings': tried((n) => ({
    sections: [
      {
        name: 'Plan',
        assertion: 'present',
        headings: each(n / 10, (at) => `${'{a|b} '.repeat(10)}${wordFor(at)}`),
      },
    ],
  })),
  'plan: arms': planned((n) => ({ arms: each(n, (at) => ({ name: wordFor(at) })) })),
  'plan: grids': planned((n) => ({
    grids: each(n / 10, (at) => ({ name: wordFor(at), vary: { epochs: each(100, (epochs) => epochs + 1) } })),
  })),
  'plan: sources': planned((n) => ({ sources: each(n, (at) => ({ name: wordFor(at), corpus: 'notes' })) })),
  'plan: a ladder': planned((n) => ({ ladder: times(n, () => 'first', ' ').split(' ') })),
};
