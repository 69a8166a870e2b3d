import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { markedUpNote } from '../../../build/starter/labelled-notes.ts';
import { examplesOf } from '../../../build/status/examples.ts';
import { fingerprint } from '../../../build/status/fingerprint.ts';
import { fit } from '../../../build/status/fit.ts';
import { statuses } from '../../../electron/contract/records.ts';
import { ruleTables } from '../../../electron/contract/rule-tables.ts';
import { hiddenPhraseWarning } from '../../../electron/contract/rules.ts';
import { builtInRules } from '../../../electron/engine/clinical/built-in-rules.ts';
import { hiddenPhrases } from '../../../electron/engine/clinical/hidden-phrases.ts';
import { Rulebook } from '../../../electron/engine/clinical/rulebook.ts';
import {
  COLUMNS,
  HISTORICAL,
  ROWS,
  scoreOf,
  weightsFile,
} from '../../../electron/engine/clinical/status/classifier.ts';
import { readBundleFile } from '../../../electron/engine/common/bundle.ts';
import { RuleScorer } from '../../../electron/engine/evaluation/rule-scores.ts';
import { readRules, tryRules } from '../../../electron/engine/workflows/extraction/rules.ts';
import { scratchFolder } from '../../support/shared.js';
import { answered, expected } from '../../support/facts/status-cases.js';

function edited(change) {
  const rules = structuredClone(builtInRules);
  change(rules);
  return rules;
}
const ours = (group) => ({
  name: 'Ours',
  side: 'before',
  reach: 2,
  kinds: ['problem', 'treatment', 'test'],
  ...group,
});
const withStatusCue = (group) => edited(({ status }) => status.cues.unshift(ours(group)));
const withNegation = (...phrases) =>
  edited(({ cues }) =>
    cues.unshift({
      name: 'Ours',
      assertion: 'absent',
      side: 'before',
      reach: 5,
      findingsOnly: false,
      phrases,
    }),
  );

function expectChange(rules, marked, field) {
  expect(answered(marked, field)).not.toEqual(expected(marked, field));
  expect(answered(marked, field, new Rulebook(rules))).toEqual(expected(marked, field));
}

describe("a site's cues for status and time", () => {
  it.each([
    [{ status: 'stopped', phrases: ['bin'] }, 'Bin the {naproxen|d.stopped} and {aspirin|d.stopped}.'],
    [{ status: 'stopped', phrases: ['bin'] }, 'Bin the following:\n- {naproxen|d.stopped}'],
    [{ status: 'held', side: 'after', phrases: ['parked'] }, '{Ramipril|d.held} 5 mg parked for now.'],
    [{ status: 'held', side: 'heading', phrases: ['parked'] }, 'Parked this week:\n- {Ramipril|d.held} 5 mg'],
    [
      { status: 'planned', side: 'within', phrases: ['elective'] },
      'Ward 4, {elective hernia repair|t.planned}.',
    ],
    [{ status: 'active', phrases: ['discussed'] }, 'We discussed {bariatric surgery|t}.'],
    [{ status: 'stopped', phrases: ['hold'] }, 'Hold {ramipril|d.stopped}.'],
  ])('win over the classifier and the built-in cues: %j', (group, marked) => {
    expectChange(withStatusCue(group), marked, 'status');
  });

  it('decide time either way', () => {
    const withTimeCue = (group) => edited(({ time }) => time.cues.unshift(ours(group)));
    expectChange(
      withTimeCue({ historical: true, phrases: ['bygone'] }),
      'He has bygone {gout|p.hist}.',
      'historical',
    );
    expectChange(
      withTimeCue({ historical: false, side: 'after', phrases: ['in 2019'] }),
      'He had a {stroke|p} in 2019.',
      'historical',
    );
  });

  it('hide the words of a false cue from the classifier too', () => {
    const rules = edited(({ status }) => status.falseCues.push('stop check'));
    expectChange(rules, 'Stop check {amoxicillin|d} 500 mg tid', 'status');
  });

  it('are the built-in ones in rules that were saved without any', () => {
    const path = join(scratchFolder(), 'rules.json');
    const reread = (rules) => {
      writeFileSync(path, JSON.stringify(rules));
      return readRules(path);
    };
    const { status, time, ...old } = withNegation('disavows');
    expect(reread(old)).toEqual({ ...old, status, time });
    const own = withStatusCue({ status: 'stopped', phrases: ['bin'] });
    expect(reread(own)).toEqual(own);
  });
});

describe('a phrase that a false cue hides', () => {
  it('is never a built-in one', () => {
    expect(hiddenPhrases(builtInRules, 'No increase in pain. Stop date: Friday.')).toEqual([]);
  });

  it('is reported when it can never count', () => {
    const rules = withNegation('{no increase in|disavows}', 'no increase in or sign of');
    expect(answered('No increase in {pain|p}.', 'assertion', new Rulebook(rules))).toEqual(['pain: present']);
    const hidden = hiddenPhrases(rules);
    expect(hidden).toMatchObject([
      { of: 'assertion', group: 'Ours', words: 'no increase in', isAlways: true },
    ]);
    expect(hiddenPhraseWarning(hidden[0])).toContain('“no increase in” in the group “Ours” never counts');
  });

  it('is reported for the text in which it is hidden', () => {
    const rules = withStatusCue({ status: 'stopped', phrases: ['end'] });
    expect(hiddenPhrases(rules, 'End aspirin.')).toEqual([]);
    expect(hiddenPhrases(rules, 'End date for aspirin is May.')).toMatchObject([
      { of: 'status', words: 'end', falseWords: 'end date', isAlways: false },
    ]);
  });
});

describe('trying and scoring', () => {
  it('shows status and time with their cues', async () => {
    const text = 'History of [[gout]]. Stop [[naproxen|drug]] [[500 mg|dosage]].';
    const { entities } = await tryRules({ rules: builtInRules, text });
    expect(entities).toMatchObject([
      { text: 'gout', status: undefined, historical: true, timeCueText: 'History of' },
      { text: 'naproxen', status: 'stopped', statusCueText: 'Stop', fields: { dosage: '500 mg' } },
      { text: '500 mg', status: undefined, historical: undefined },
    ]);
  });

  it('scores only the statuses and times that were given', () => {
    const { text, spans } = markedUpNote(
      'case',
      'Stop {naproxen|d}. Hold {ramipril|d}. Take {senna|d}. History of {gout|p}.',
    );
    const bare = spans.map(({ start, end, label }) => ({ start, end, label }));
    const given = [{ status: 'stopped' }, { status: 'stopped' }, {}, { historicalBy: 'person' }];
    const scorer = new RuleScorer(new Rulebook(builtInRules));
    scorer.add({ text, spans: bare.map((span, at) => ({ ...span, ...given[at] })) }, bare);
    expect(ruleTables(scorer.result()).map(({ title }) => title)).toEqual([
      'Status: 50.0% right, of 2',
      'Time: 0.0% right, of 1',
    ]);
  });
});

describe('the classifier', () => {
  it('has weights that were made with the present features (otherwise run build/status.ts)', () => {
    const { meta, arrays } = readBundleFile(weightsFile);
    expect(meta.features).toBe(fingerprint());
    expect(arrays.weights).toHaveLength(ROWS * COLUMNS);
  });

  it('learns its examples, and the same weights each time', () => {
    const examples = ['We mooted {surgery|t.planned}.', 'Long since, {surgery|t.hist}.'].flatMap((marked) =>
      examplesOf(markedUpNote('case', marked)),
    );
    const train = () => fit(examples.map((example) => ({ example, forStatus: 1, forTime: 1 })));
    const weights = train();
    expect(Buffer.from(train().buffer).equals(Buffer.from(weights.buffer))).toBe(true);
    const leaning = (column) =>
      scoreOf(weights, examples[0].features, column) - scoreOf(weights, examples[1].features, column);
    expect(leaning(statuses.indexOf('planned'))).toBeGreaterThan(0);
    expect(leaning(HISTORICAL)).toBeLessThan(0);
  });

  it('gives a status to spans that overlap, cut a word or cross a sentence end', () => {
    const text = 'Stop naproxen sodium (Aleve). Then rest.';
    const spans = [
      [5, 20],
      [5, 13],
      [7, 10],
      [14, 34],
      [20, 21],
      [0, 40],
    ].map(([start, end]) => ({ start, end, label: 'drug' }));
    for (const { status } of new Rulebook(builtInRules).applyRules(text, spans))
      expect(statuses).toContain(status);
  });
});
