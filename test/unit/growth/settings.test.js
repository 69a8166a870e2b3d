// Rules and plans that stand for far more than they hold.
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { builtInRules } from '../../../electron/engine/clinical/built-in-rules.ts';
import { rulesOf } from '../../../electron/engine/store/rules.ts';
import { designOf, parsePlan } from '../../../electron/engine/workflows/experiments/design.ts';
import { readRules, scoreRules, tryRules } from '../../../electron/engine/workflows/extraction/rules.ts';
import { newWorkspace, run } from '../../support/workspace.js';
import { folderWith } from '../formats/support.js';

const each = (count, make) => Array.from({ length: count }, (_, at) => make(at));
const wordFor = (number) => `z${String(number).replace(/\d/g, (digit) => 'bcdfghjklm'[digit])}`;

const absent = { name: 'Ours', assertion: 'absent', side: 'before', reach: 3, findingsOnly: true };
const withPhrases = (phrases) => ({ ...builtInRules, cues: [{ ...absent, phrases }, ...builtInRules.cues] });
const fromFile = (rules) =>
  readRules(join(folderWith({ 'rules.json': JSON.stringify(rules) }), 'rules.json'));

const TOO_MANY = /pass the limit of 100,000 words/;
const expanding = each(1500, (at) => wordFor(at) + '{a|b}'.repeat(10));

test.each([
  ['choices within words', withPhrases(expanding), TOO_MANY],
  ['optional words', withPhrases(each(40, (at) => '{|a} '.repeat(390) + wordFor(at))), TOO_MANY],
  [
    'false cues for time',
    { ...builtInRules, time: { ...builtInRules.time, falseCues: expanding } },
    TOO_MANY,
  ],
  [
    'headings',
    { ...builtInRules, sections: [{ name: 'Plan', assertion: 'present', headings: expanding }] },
    TOO_MANY,
  ],
  ['endings', withPhrases(each(101, (at) => `*${wordFor(at)}`)), /limit of 100 different endings/],
])('a rules file is refused for too many %s', (_, rules, reason) => {
  expect(() => fromFile(rules)).toThrow(reason);
});

test('such rules cannot be tried, scored or saved from the window either', async () => {
  const [workspace, rules] = [newWorkspace(), withPhrases(expanding)];
  await expect(tryRules({ rules, text: '[[cough]]' })).rejects.toThrow(TOO_MANY);
  expect(() => scoreRules(workspace, { rules, corpus: 'notes' })).toThrow(TOO_MANY);
  await expect(run(workspace, { kind: 'rules', rules })).rejects.toThrow(TOO_MANY);
  expect(rulesOf(workspace)).toEqual(builtInRules);
});

test('thousands of phrases with choices of whole words are accepted, and count', async () => {
  const rules = fromFile(withPhrases(each(2000, (at) => `${'{up|down} '.repeat(10)}${wordFor(at)}`)));
  const { entities } = await tryRules({ rules, text: `${'up down '.repeat(5)}${wordFor(1999)} [[cough]].` });
  expect(entities).toMatchObject([{ text: 'cough', assertion: 'absent' }]);
});

const named = (count) => each(count, (at) => ({ name: wordFor(at) }));
const design = (plan, earlier) => designOf(parsePlan({ name: 'study', corpus: 'notes', ...plan }), earlier);

test.each([
  [{ arms: named(500), seeds: 100, folds: 10 }, /at most 10,000 runs, and this has 500,000/],
  [{ arms: named(20_000) }, /at most 500 arms, and this has 20000/],
  [
    { grids: named(1000).map((grid) => ({ ...grid, vary: { epochs: each(500, (at) => at + 1) } })) },
    /at most 500 arms, and this has 500000/,
  ],
  [
    { arms: named(1), sources: named(101).map((own) => ({ ...own, corpus: 'a' })) },
    /^sources: .* limit of 100/,
  ],
])('a plan past a limit is refused before it is spelled out, case %#', (plan, reason) => {
  expect(() => design(plan)).toThrow(reason);
});

test('the limit on runs counts those that an experiment has already', () => {
  const earlier = design({ arms: named(100), seeds: 10, folds: 10 });
  expect(earlier.arms).toHaveLength(100);
  expect(() => design({ arms: [{ name: 'one more' }] }, earlier)).toThrow(/this has 10,100/);
});
