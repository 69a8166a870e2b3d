import * as fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { builtInRules } from '../../../electron/engine/clinical/built-in-rules.ts';
import { entryTexts, namesOf } from '../../../electron/engine/clinical/entry-fields.ts';
import { Rulebook } from '../../../electron/engine/clinical/rulebook.ts';
import { spanText } from '../../../electron/engine/text/document.ts';
import { markedOrders } from '../../support/facts/marked-orders.js';

const rulebook = new Rulebook(builtInRules);

function entriesIn(marked) {
  const { text, spans, fields } = markedOrders(marked);
  return rulebook
    .entries(text, [...rulebook.applyRules(text, spans), ...fields])
    .map((entry) => ({ drug: spanText(text, entry.drug), ...entryTexts(text, entry, rulebook.kindOf) }));
}

/** Each entry as its drug and those of the named cells that are not empty. */
const cells = (marked, ...names) =>
  entriesIn(marked).map((entry) =>
    ['drug', ...names]
      .map((name) => entry[name])
      .filter(Boolean)
      .join(' | '),
  );
const ORDER = ['dosage', 'route', 'frequency', 'duration', 'reason'];

describe('a treatment that is a drug', () => {
  it.each([
    [
      '{IV|route}{ cefazolin|+d} {2 g|dose} {q8h|freq} for {cellulitis|p}',
      ['IV cefazolin | 2 g | IV | q8h | cellulitis'],
    ],
    ['{IV|route}{ fluids|+d} and {ondansetron|d} {4 mg|dose}', ['IV fluids | IV', 'ondansetron | 4 mg']],
    [
      '{Heparin|d} {5000 units|dose} and {oral|route}{ iron|+d}',
      ['Heparin | 5000 units', 'oral iron | oral'],
    ],
    [
      'Takes {zinc|d} and {doxycycline|d} {50 mg|dose} {daily|freq}.',
      ['zinc', 'doxycycline | 50 mg | daily'],
    ],
    ["Took {six tablets|dose} of her son's {Ritalin|d}.", ['Ritalin | six tablets']],
    [
      '{Ativan|d} {1 mg|dose}, {q6h|freq} x {2 days|dur}\n{thiamine|d}, {100 mg|dose}, {daily|freq}\n{folate|d} {1 mg|dose}',
      ['Ativan | 1 mg | q6h | 2 days', 'thiamine | 100 mg | daily', 'folate | 1 mg'],
    ],
    ['{Naproxen|d} {250 mg|dose}, and {splinting|t} {nightly|freq}', ['Naproxen | 250 mg']],
    [
      'Given {adrenaline|d} {0.5 mg|dose} {IM|route} along with {200 mg|dose} of {hydrocortisone|d}.',
      ['adrenaline | 0.5 mg | IM', 'hydrocortisone | 200 mg'],
    ],
  ])('%j', (marked, expected) => expect(cells(marked, ...ORDER)).toEqual(expected));
});

describe('a second name', () => {
  it.each([
    [
      '* {sertraline|d} ({ZOLOFT|d}) {50 MG|dose} tablet\tTake {1 tablet|dose} {by mouth|route} {daily|freq}.\n* {losartan|d} ({COZAAR|d}) {25 MG|dose} tablet\tTake {2 tablets|dose} {nightly|freq}.',
      [
        'sertraline | ZOLOFT | 50 MG; 1 tablet | by mouth | daily',
        'losartan | COZAAR | 25 MG; 2 tablets | nightly',
      ],
    ],
    [
      '{tramadol|d} ({ULTRAM|d}) {50 mg|dose} tablet\nTake {1 tablet|dose} {every 6 hours as needed|freq} for {pain|p}.',
      ['tramadol | ULTRAM | 50 mg; 1 tablet | every 6 hours as needed | pain'],
    ],
    [
      '{albuterol|d} ({PROAIR|d};{VENTOLIN|d}) {90 mcg|dose} inhaler\nInhale {2 puffs|dose} {q4h|freq}',
      ['albuterol | PROAIR; VENTOLIN | 90 mcg; 2 puffs | q4h'],
    ],
    [
      '{apixaban|d} {5 mg|dose} tablet\nCommonly known as: {ELIQUIS|d}\nTake {1 tablet|dose} {twice daily|freq}',
      ['apixaban | ELIQUIS | 5 mg; 1 tablet | twice daily'],
    ],
    ['{Lasix|d} {20 mg|dose} ({furosemide|d}) {daily|freq}', ['Lasix | furosemide | 20 mg | daily']],
    [
      '{Norco|d} ({hydrocodone|d}/{acetaminophen|d}) {5/325|dose}',
      ['Norco | hydrocodone; acetaminophen | 5/325'],
    ],
    ['On a {statin|d} ({pravastatin|d} {40 mg|dose}).', ['pravastatin | statin | 40 mg']],
    [
      '{insulin aspart|d} ({NOVOLOG|d} FLEXPEN) {100 unit/mL|dose}',
      ['insulin aspart | NOVOLOG | 100 unit/mL'],
    ],
    [
      '{budesonide|d} {90 mcg|dose} breath activated device Inhale {2 puffs|dose}',
      ['budesonide | 90 mcg; 2 puffs'],
    ],
    [
      '{ramipril|d} {5 mg|dose} capsule\nRefills: 3\n\nSig: {one|dose} {daily|freq}',
      ['ramipril | 5 mg; one | daily'],
    ],
    ['{famotidine|d} ({PEPCID)|d} {20 MG|dose} tablet', ['famotidine | PEPCID) | 20 MG']],
    ['{famotidine|d} (PEPCID) {20 MG|dose} tablet', ['famotidine | 20 MG']],
    [
      '{Antibiotics|d} ({ampicillin|d}, {gentamicin|d}) were begun.',
      ['Antibiotics', 'ampicillin', 'gentamicin'],
    ],
    ['{Apixaban|d} (previously {warfarin|d})', ['Apixaban', 'warfarin']],
    ['{Ambien|d} {5 mg|dose}, generic {Norco|d}', ['Ambien | 5 mg', 'Norco']],
  ])('%j', (marked, expected) => expect(cells(marked, 'otherNames', ...ORDER)).toEqual(expected));
});

describe('directions and quantities', () => {
  it.each([
    [
      '{digoxin|d} {125 MCG|dose} tablet\t{Take|d} {1 tablet|dose} {daily|freq}.',
      ['digoxin | 125 MCG; 1 tablet | daily'],
    ],
    [
      '{Keflex|d} {500 mg|dose} {qid|freq}, {dispense|d} {28 capsules|dose}, {2|dose} refills',
      ['Keflex | 500 mg | qid'],
    ],
    ['{Ativan|d} {1 mg|dose} {prn|freq} #{10|dose}', ['Ativan | 1 mg | prn']],
    [
      '{Zocor|d} {20 mg|dose}\nSig: {one|dose} {nightly|freq}\nQty: {90|dose} Refills: {3|dose}',
      ['Zocor | 20 mg; one | nightly'],
    ],
    ['{Lexapro|d} {10 mg|dose}, {90 day|dur} supply', ['Lexapro | 10 mg']],
    ['{Lexapro|d}: refill {10 mg|dose} {daily|freq}', ['Lexapro | 10 mg | daily']],
    ['{Zyrtec|d} {1 tablet|dose} Refills: 2', ['Zyrtec | 1 tablet']],
  ])('%j', (marked, expected) => expect(cells(marked, ...ORDER)).toEqual(expected));
});

describe('a drug that the model missed', () => {
  it.each([
    '{ramipril|d} {5 mg|dose} {daily|freq}, Quillomar {2 mg|dose} {at night|freq} for {insomnia|p}',
    '{ramipril|d} {5 mg|dose} {daily|freq} and quillomar {2 mg|dose} {at night|freq}',
    '{RAMIPRIL|d} {5 mg|dose} {daily|freq}; QUILLOMAR XR {2 MG|dose}',
    '{ramipril|d} {5 mg|dose} {daily|freq} Quillomar {2 mg|dose} {at night|freq}',
    '{ramipril|d} {5 mg|dose} {daily|freq}, Quillomar {at night|freq}',
    '{ramipril|d} {5 mg|dose} {daily|freq}, Quillomar 2 mg by mouth {at night|freq}',
    '{ramipril|d} {5 mg|dose} {daily|freq}, Quillomar for {insomnia|p} {2 mg|dose}',
    '{ramipril|d}, {5 mg|dose}, {daily|freq}\nquillomar (DORMEX 2-PAK), {2 mg|dose}, {nightly|freq}',
    '{ramipril|d} {5 mg|dose} {daily|freq} and her water pill {20 mg|dose}',
    '{ramipril|d} {5 mg|dose} {daily|freq}, {Quillomar|t} {2 mg|dose}',
    '{ramipril|d} {5 mg|dose} {daily|freq}, {potassium|x} {20 mEq|dose}',
    '{ramipril|d} {5 mg|dose} {daily|freq} and {2 mg|dose} of quillomar',
    'Quillomar {2 mg|dose} {at night|freq}, {ramipril|d} {5 mg|dose} {daily|freq}',
    '1. {ramipril|d} {5 mg|dose} {daily|freq}\n2. Versed {2 mg|dose} {IV|route}',
    '{ramipril|d} {5 mg|dose} {daily|freq}\nquillomar (DORMEX) {2 MG|dose} tablet\nTake {1 tablet|dose} {nightly|freq}',
    'On {ramipril|d} {5 mg|dose} {daily|freq}. Quillomar was increased to {2 mg|dose}.',
    'On {ramipril|d} {5 mg|dose} {daily|freq}. Prescription for quillomar {2 mg|dose} sent.',
    'On {ramipril|d} {5 mg|dose} {daily|freq}. Weight is up and the drain gave {60 mL|dose} of fluid.',
  ])('gives nothing to its neighbour: %j', (marked) =>
    expect(cells(marked, ...ORDER).map((entry) => entry.toLowerCase())).toEqual(['ramipril | 5 mg | daily']),
  );

  it.each([
    ['{Metoprolol|d} succinate {50 mg|dose}', 'Metoprolol | 50 mg'],
    [
      '{Ibuprofen|d} for {toothache|p}, {400 mg|dose} with food {tid|freq}',
      'Ibuprofen | 400 mg | tid | toothache',
    ],
    ['{Lamotrigine|d} was begun. The dose is now {100 mg|dose}.', 'Lamotrigine | 100 mg'],
  ])('is not seen in other words: %j', (marked, expected) =>
    expect(cells(marked, ...ORDER)).toEqual([expected]),
  );
});

describe('two doses', () => {
  it.each([
    ['She takes {Paxil|d} {30 mg|dose}, not {40 mg|dose}, {daily|freq}.', '30 mg', 'daily', ''],
    ['{Paxil|d} is not {40 mg|dose} but {30 mg|dose}.', '30 mg', '', ''],
    ['{Paxil|d} {30 mg|dose} {daily|freq} rather than {40 mg|dose} {bid|freq}', '30 mg', 'daily', ''],
    ['{Paxil|d} {30 mg|dose}, not {40 mg|dose} {daily|freq}', '30 mg', 'daily', ''],
    ['{Tylenol|d} {650 mg|dose} {q6h|freq}, not to exceed {3 g|dose} {a day|freq}', '650 mg', 'q6h', ''],
    ['Raise {Paxil|d} from {20 mg|dose} to {30 mg|dose} {daily|freq}.', '30 mg', 'daily', '20 mg'],
    ['Raise {Paxil|d} from {20 to 30 mg|dose}.', '30 mg', '', '20'],
    ['Raise {Paxil|d} {20 mg|dose} to {30 mg|dose}.', '30 mg', '', '20 mg'],
    ['{Paxil|d} {20 mg|dose} -> {30 mg|dose}', '30 mg', '', '20 mg'],
    ['{Norco|d} {1 tablet|dose} {q6h|freq}. Max daily amount: {4 tablets|dose}', '1 tablet', 'q6h', ''],
    [
      '{Paxil|d} {10 mg|dose}: increase from {1 tablet|dose} to {2 tablets|dose}',
      '10 mg; 2 tablets',
      '',
      '1 tablet',
    ],
    ['{Lispro|d} {100 units/mL|dose}: use up to {40 units|dose}', '100 units/mL; 40 units', '', ''],
    ['Cut {Paxil|d} to {20 mg|dose} from {30 mg|dose}.', '20 mg', '', '30 mg'],
    [
      '{Paxil|d} went up from {20 mg|dose} {daily|freq} to {15 mg|dose} {bid|freq}.',
      '15 mg',
      'bid',
      '20 mg daily',
    ],
    ['{Paxil|d} changed from {20 mg|dose} {daily|freq} to {bid|freq}.', '20 mg', 'bid', 'daily'],
    ['{Paxil|d} {30 mg|dose} (was {20 mg|dose})', '30 mg', '', '20 mg'],
    ['On {Paxil|d} {20 mg|dose} {daily|freq}. Increase to {30 mg|dose}.', '30 mg', 'daily', '20 mg'],
    ['Increase {Paxil|d} by {10 mg|dose} to {30 mg|dose}.', '30 mg', '', ''],
    ['{Morphine|d} ranged from {2 to 4 mg|dose}.', '2 to 4 mg', '', ''],
    ['{NPH|d} {20 units|dose} {qam|freq} and {8 units|dose} {qpm|freq}', '20 units; 8 units', 'qam; qpm', ''],
  ])('%j', (marked, dosage, frequency, previous) =>
    expect(entriesIn(marked)).toMatchObject([{ dosage, frequency, previous, steps: '' }]),
  );
});

describe('a taper', () => {
  it('keeps what its steps have in common', () =>
    expect(
      entriesIn(
        '{Medrol|d} {16 mg|dose} {PO|route} {daily|freq} for {4 days|dur}, then {8 mg|dose} {PO|route} {daily|freq} for {4 days|dur}',
      ),
    ).toMatchObject([
      {
        dosage: '16 mg, then 8 mg',
        route: 'PO',
        frequency: 'daily, then daily',
        duration: '4 days, then 4 days',
        steps: '16 mg, daily, 4 days; then 8 mg, daily, 4 days',
      },
    ]));

  it.each([
    [
      '{Medrol|d} {16 mg|dose} x {4 days|dur}, {8 mg|dose} x {2 days|dur}, then stop',
      '16 mg, 4 days; then 8 mg, 2 days',
    ],
    [
      '{Medrol|d} taper:\n- {16 mg|dose} x {4 days|dur}\n- {8 mg|dose} x {2 days|dur}',
      '16 mg, 4 days; then 8 mg, 2 days',
    ],
    ['{Medrol|d}\nDays 1-4: {16 mg|dose}\nDays 5-6: {8 mg|dose}', '16 mg; then 8 mg'],
    [
      '{Medrol|d}: {4 days|dur} at {16 mg|dose}, then {2 days|dur} at {8 mg|dose}',
      '16 mg, 4 days; then 8 mg, 2 days',
    ],
    [
      '{Medrol|d} taper {16 mg|dose}, {8 mg|dose}, {4 mg|dose}, each for {2 days|dur}',
      '16 mg, 2 days; then 8 mg, 2 days; then 4 mg, 2 days',
    ],
    [
      '{Medrol|d} {4 mg|dose} tablets: take {4 tablets|dose} for {2 days|dur}, then {2 tablets|dose}',
      '4 tablets, 2 days; then 2 tablets',
    ],
    [
      '{Lyrica|d} {75 mg|dose} {nightly|freq} for {a week|dur}. Then {twice daily|freq}.',
      '75 mg, nightly, a week; then 75 mg, twice daily',
    ],
    ['Taper {Medrol|d} from {16 mg|dose} to {4 mg|dose} over a month.', '16 mg; then 4 mg'],
    ['Start {Lyrica|d} {75 mg|dose}, and increase to {150 mg|dose} after a week.', '75 mg; then 150 mg'],
    ['{Lyrica|d} {75 mg|dose} {daily|freq}, then review in {2 weeks|dur}.', ''],
  ])('%j', (marked, steps) => expect(entriesIn(marked)).toMatchObject([{ steps }]));
});

describe('a reason', () => {
  it.each([
    '{Ramipril|d} was stopped because of {cough|p}.',
    'Stop {ibuprofen|d} due to {gastritis|p}.',
    'She stopped taking {ibuprofen|d} due to {gastritis|p}.',
    '{Metoprolol|d} {25 mg|dose}, hold for {bradycardia|p} or {hypotension|p}.',
    "{Naproxen|d} d/c'd for {melena|p}.",
    'D/C {Lasix|d} for {AKI|p}.',
    'Holding {metformin|d} for {AKI|p}.',
    'Avoid {NSAIDs|d} to prevent {bleeding|p}.',
    'Because of {hyperkalemia|p}, {spironolactone|d} was withheld.',
    '{GI bleed|p}: hold {aspirin|d} and {Plavix|d}',
    '{AKI|p} - {ramipril|d} on hold',
    'Switched from {ramipril|d} to {losartan|d} because of {cough|p}.',
    '{Digoxin|d} was reduced due to {nausea|p}.',
    'He developed {myalgia|p} on {simvastatin|d}.',
    '{Delirium|p}: likely due to {oxycodone|d}',
    'Allergies: {rash|p} - {penicillin|d}, {hives|p} - {sulfa|d}',
    'On {warfarin|d}, so watch for {bruising|p}.',
  ])('is not why a drug was withdrawn, nor what it caused: %j', (marked) =>
    expect(entriesIn(marked).filter(({ reason }) => reason)).toEqual([]),
  );

  it.each([
    ['{Ramipril|d} for {hypertension|p} was stopped because of {cough|p}.', ['Ramipril | hypertension']],
    ['She stopped taking {Zoloft|d} for {depression|p}.', ['Zoloft | depression']],
    [
      'Stop {naproxen|d} and start {omeprazole|d} because of {gastritis|p}.',
      ['naproxen', 'omeprazole | gastritis'],
    ],
    ['{Keppra|d} was increased because of {seizures|p}.', ['Keppra | seizures']],
    ['{AF|p}, on {warfarin|d}.', ['warfarin | AF']],
    ['{Gout|p}: stop {naproxen|d}', ['naproxen']],
    ['{Vancomycin|d} and {cefepime|d} for {sepsis|p}.', ['Vancomycin | sepsis', 'cefepime | sepsis']],
    ['{Lipitor|d} {daily|freq} and {Tylenol|d} {prn|freq} for {pain|p}.', ['Lipitor', 'Tylenol | pain']],
    ['Drug: {colchicine|d}\nIndication: {gout|p}', ['colchicine | gout']],
  ])('%j', (marked, expected) => expect(cells(marked, 'reason')).toEqual(expected));
});

it('puts every drug of any text in one entry, and its steps among its fields', () => {
  const pieces = fc.constantFrom(
    ...[
      '{zinc|d}',
      '{statin|d}',
      '{5 mg|dose}',
      '{1 to 2|dose}',
      '{daily|freq}',
      '{a week|dur}',
      '{pain|p}',
      '{IV|route}{ iron|+d}',
    ],
    ...[
      '(',
      ')',
      ',',
      '.',
      '\n',
      'then',
      'from',
      'to',
      'not',
      'of',
      'for',
      'and',
      'each',
      'increase',
      'known as',
      'Quillomar',
    ],
  );
  const property = fc.property(fc.array(pieces, { maxLength: 25 }), (parts) => {
    const { text, spans, fields } = markedOrders(parts.join(' '));
    const entries = rulebook.entries(text, [...spans, ...fields]);
    const names = entries.flatMap(namesOf).sort((a, b) => a.start - b.start);
    expect(names).toEqual(spans.filter(({ isDrug }) => isDrug));
    for (const { fields: own, steps = [] } of entries)
      expect(own).toEqual(expect.arrayContaining(steps.flat()));
  });
  fc.assert(property, { seed: 1, numRuns: 2000 });
});
