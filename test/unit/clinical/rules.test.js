import * as fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { rules as schema } from '../../../electron/contract/rules.ts';
import { fromBrackets } from '../../../electron/engine/clinical/brackets.ts';
import { builtInRules } from '../../../electron/engine/clinical/built-in-rules.ts';
import { fieldTexts } from '../../../electron/engine/clinical/entry-fields.ts';
import { Rulebook } from '../../../electron/engine/clinical/rulebook.ts';
import { EntryScorer } from '../../../electron/engine/evaluation/i2b2-entries.ts';
import { spanText } from '../../../electron/engine/text/document.ts';
import { judgeSet } from '../../support/facts/assertion-sets.js';
import { maccrobat, tieScore, withTiedFieldsOnly } from '../../support/facts/maccrobat.js';
import { inventedTies } from '../../support/facts/medication-ties.js';
import { describeWithSharedData, scratchFolder, sharedData } from '../../support/shared.js';

const rulebook = new Rulebook(schema.parse(builtInRules));

function withFacts(marked, book = rulebook) {
  const { text, spans } = fromBrackets(marked);
  return book
    .applyRules(text, spans)
    .map(({ assertion, cue, section }) =>
      [assertion, cue && text.slice(...cue), section].filter(Boolean).join(', '),
    );
}

function entries(marked) {
  const { text, spans } = fromBrackets(marked);
  return rulebook
    .entries(text, rulebook.applyRules(text, spans))
    .map(({ drug, fields }) =>
      [spanText(text, drug), ...Object.values(fieldTexts(text, fields, rulebook.kindOf))]
        .filter(Boolean)
        .join(' | '),
    );
}

describe('assertion', () => {
  it.each([
    [
      'Denies [[chest pain]], [[nausea]] or [[fever]] but has a [[cough]].',
      ['absent, Denies', 'absent, Denies', 'absent, Denies', 'present'],
    ],
    ['No [[fever]]. [[Cough]] persists.', ['absent, No', 'present']],
    ['- no [[fever]]\n- [[cough]]', ['absent, no', 'present']],
    [
      'Denies the following:\n- [[fever]]\n- [[cough]]\nHas [[gout]].',
      ['absent, Denies', 'absent, Denies', 'present'],
    ],
    ['She is [[afebrile]]. It is most likely [[gout]].', ['absent, afebrile', 'possible, likely']],
    ['[[Pneumonia]] was ruled out.', ['absent, was ruled out']],
    ['No increase in [[pain]]. Not only [[gout]].', ['present', 'present']],
    ['[[Troponin|test]] was negative.', ['present']],
    ['Return if [[fever]] develops. Possible [[gout]].', ['hypothetical, if', 'possible, Possible']],
    [
      'Her mother had [[asthma]]. Her mother reports [[wheeze]].',
      ['associated_with_someone_else, mother', 'present'],
    ],
    [
      'FAMILY HISTORY:\n[[Diabetes]].\nPlan: treat the [[gout]].',
      ['associated_with_someone_else, FAMILY HISTORY, Family history', 'present, Plan'],
    ],
    ['Allergies: [[penicillin|drug]]', ['conditional, Allergies:, Allergies']],
  ])('%j', (marked, expected) => expect(withFacts(marked)).toEqual(expected));

  it("follows a site's own cues and headings, and names a phrase that is wrong", () => {
    const cue = {
      name: 'Ours',
      assertion: 'absent',
      side: 'before',
      reach: 1,
      findingsOnly: false,
      phrases: ['{kein|keine}'],
    };
    const own = new Rulebook({
      ...builtInRules,
      cues: [cue],
      sections: [{ name: 'Anamnese', assertion: 'present', headings: ['anamnese'] }],
    });
    expect(withFacts('Anamnese: Keine [[Angina]].', own)).toEqual(['absent, Keine, Anamnese']);
    expect(() => new Rulebook({ ...builtInRules, falseCues: ['{a|b'] })).toThrow('"{a|b"');
  });

  it('stays right on the sentences that the rules were developed on', () => {
    const { accuracy, recall } = judgeSet(rulebook, 'development');
    expect(accuracy).toBeGreaterThan(96);
    expect(Math.min(...Object.values(recall))).toBeGreaterThan(90);
  });
});

describe('medication entries', () => {
  it.each([
    [
      '[[Aspirin|drug]] [[81 mg|dosage]] [[PO|route]] [[daily|frequency]]\n[[Metformin|drug]] [[1 g|dosage]]',
      ['Aspirin | 81 mg | PO | daily', 'Metformin | 1 g'],
    ],
    [
      'Given [[40 mg|dosage]] of [[furosemide|drug]] and [[5 mg|dosage]] of [[ramipril|drug]].',
      ['furosemide | 40 mg', 'ramipril | 5 mg'],
    ],
    ['[[Amoxicillin|drug]] [[for a week|duration]] for [[otitis]].', ['Amoxicillin | for a week | otitis']],
    [
      '[[Gout]] was treated with [[colchicine|drug]]. No [[rash]] on [[allopurinol|drug]].',
      ['colchicine | Gout', 'allopurinol'],
    ],
  ])('%j', (marked, expected) => expect(entries(marked)).toEqual(expected));

  it('stay right on the invented passages that the rules were developed on', () =>
    expect(tieScore(inventedTies(), (text, spans) => rulebook.entries(text, spans)).f1).toBeGreaterThan(97));

  it('earn nothing for a dose on the wrong drug, and part of a field only when words are counted', () => {
    const { text, spans } = fromBrackets(
      '[[aspirin|drug]] [[81 mg|dosage]] [[heparin|drug]] [[twice daily|frequency]]',
    );
    const [aspirin, dose, heparin, often] = spans;
    const scorer = new EntryScorer(rulebook.kindOf);
    const gold = [
      { drug: aspirin, fields: [dose] },
      { drug: heparin, fields: [often] },
    ];
    scorer.add(text, gold, [
      { drug: aspirin, fields: [] },
      { drug: heparin, fields: [dose, { ...often, start: often.end - 3 }] },
    ]);
    scorer.add(text, [gold[0]], [gold[0]]);
    const { exact, inexact } = scorer.result();
    expect([exact.drug.f1, exact.dosage.f1, exact.frequency.f1, inexact.frequency.recall]).toEqual([
      100, 50, 0, 50,
    ]);
    expect([exact.all.f1, exact.all.byRecord, exact.frequency.byRecord]).toEqual([
      expect.closeTo(200 / 3),
      75,
      0,
    ]);
  });
});

it('gives any spans on any text an assertion each, a cue inside the text, and each drug one entry', () => {
  const words = fc.constantFrom(
    'no',
    'if',
    'but',
    'mother',
    'was',
    'ruled',
    'out',
    'for',
    'of',
    ',',
    '.',
    '(',
    ')',
    '\n',
    '\n\n',
    'Plan:',
    'Allergies:',
    'pain',
    '🤒',
    'respectively',
  );
  const spans = fc.array(
    fc.tuple(
      fc.nat(),
      fc.integer({ min: 1, max: 12 }),
      fc.constantFrom('problem', 'drug', 'dosage', 'frequency', 'reason'),
    ),
  );
  const property = fc.property(fc.array(words, { minLength: 1, maxLength: 30 }), spans, (parts, given) => {
    const text = parts.join(' ');
    const own = given.map(([at, length, label]) => ({
      start: at % text.length,
      end: Math.min(text.length, (at % text.length) + length),
      label,
    }));
    const result = rulebook.applyRules(text, own);
    expect(result).toMatchObject(own.map((span) => ({ ...span, assertion: expect.any(String) })));
    expect(result.every(({ cue = [0, 1] }) => cue[0] < cue[1] && cue[1] <= text.length)).toBe(true);
    expect(rulebook.entries(text, result)).toHaveLength(own.filter(({ label }) => label === 'drug').length);
  });
  return fc.assert(property, { seed: 1, numRuns: 300 });
});

describeWithSharedData('MACCROBAT', () => {
  it('has its fields tied to the right drugs, in the reports that the rules were developed on', () => {
    const { development } = maccrobat(sharedData, scratchFolder());
    expect(
      tieScore(withTiedFieldsOnly(development), (text, spans) => rulebook.entries(text, spans)).f1,
    ).toBeGreaterThan(97);
  });
});
