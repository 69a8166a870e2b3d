import { join } from 'node:path';
import * as fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { MAX_SENTENCE_TOKENS, segment } from '../../../electron/engine/text/segment.ts';
import { describeWithSharedData, sharedData } from '../../support/shared.js';
import { documentsOf, readAll } from '../formats/support.js';

const tokens = (text) => [...segment(text)].flat().map((token) => token.text);
const sentences = (text, edition) =>
  [...segment(text, edition)].map((s) => text.slice(s[0].start, s.at(-1).end).replace(/\s+/g, ' '));

describe('tokens', () => {
  it.each([
    ['q.i.d. p.o. 120/80 0.5 1,000 10:30 B12 HbA1c CD4 q6h q.12h E11.9 2nd', null],
    ['81mg Aspirin81mg ASA81mg', '81 mg Aspirin 81 mg ASA 81 mg'],
    ['x-ray and/or mg/m2 5x3cm', 'x - ray and / or mg / m2 5 x 3 cm'],
    ["Crohn's (mild), 1,2 &lt;5", "Crohn 's ( mild ) , 1 , 2 &lt; 5"],
    ['\uFEFFchest\u200Bpain hyper\u00ADtension', 'chest pain hyper\u00ADtension'],
    ['Me\u0301nie\u0300re🤒👩‍⚕️', 'Me\u0301nie\u0300re 🤒 👩‍⚕️'],
  ])('splits %s', (text, expected) => {
    expect(tokens(text)).toEqual((expected ?? text).split(' '));
  });

  it('puts every visible character in exactly one token, and splits none', () => {
    const unit = fc.oneof(
      fc.constantFrom(...'aB1. \n\r,/-:\u0301\u200D🤒'),
      fc.string({ unit: 'binary', maxLength: 1 }),
    );
    const property = fc.property(fc.string({ unit, maxLength: 60, size: 'max' }), (text) => {
      let end = 0;
      for (const sentence of segment(text)) {
        expect(sentence.length).toBeGreaterThan(0);
        for (const token of sentence) {
          expect(token.start).toBeGreaterThanOrEqual(end);
          expect(text.slice(end, token.start)).toMatch(/^[\s\p{Cc}\p{Cf}]*$/u);
          expect(token.text).toBe(text.slice(token.start, token.end));
          expect(token.text.isWellFormed()).toBe(true);
          expect(text.slice(token.end)).not.toMatch(/^\p{M}/u);
          end = token.end;
        }
      }
      expect(text.slice(end)).toMatch(/^[\s\p{Cc}\p{Cf}]*$/u);
    });
    return fc.assert(property, { seed: 1, numRuns: 500 });
  });
});

describe('sentences', () => {
  const cases = {
    abbreviations: [
      'Seen by Dr. Example, e.g. for 5 mg. daily. E. coli grew. Take it b.i.d. Rest.',
      ['Seen by Dr. Example, e.g. for 5 mg. daily.', 'E. coli grew.', 'Take it b.i.d.', 'Rest.'],
    ],
    'a forgotten space': ['Denies pain.She slept.', ['Denies pain.', 'She slept.']],
    'headings and lists': [
      'PLAN:\n1. Rest\n2. Fluids\n- ice\n• heat\nDiet: soft',
      ['PLAN:', '1. Rest', '2. Fluids', '- ice', '• heat', 'Diet: soft'],
    ],
    'a list in one line': ['DIAGNOSES: 1. Gout. 2. Anemia.', ['DIAGNOSES: 1. Gout.', '2. Anemia.']],
    'one drug a line': [
      'metoprolol tartrate 25 mg by mouth twice daily\nlisinopril 10 mg daily\nvitamin D',
      ['metoprolol tartrate 25 mg by mouth twice daily', 'lisinopril 10 mg daily', 'vitamin D'],
    ],
    'a blank line': ['pain in the\n \nleft knee', ['pain in the', 'left knee']],
    'wrapped lines': [
      'She came in overnight with a swollen left calf, so we promptly started\nLovenox and arranged a scan. At the time of review her pulse measured\n72. She went home.',
      [
        'She came in overnight with a swollen left calf, so we promptly started Lovenox and arranged a scan.',
        'At the time of review her pulse measured 72.',
        'She went home.',
      ],
    ],
    'no text': [' \n\u200B', []],
  };
  it.each(Object.keys(cases))('copes with %s, whatever the line ends', (name) => {
    const [text, expected] = cases[name];
    for (const lineEnd of ['\n', '\r\n', '\r'])
      expect(sentences(text.replaceAll('\n', lineEnd))).toEqual(expected);
  });

  it('cuts an endless sentence at punctuation, or else at the cap', () => {
    const lengths = (text) => [...segment(text)].map((sentence) => sentence.length);
    expect(lengths(`${'word '.repeat(1500)}, ${'word '.repeat(1000)}`)).toEqual([1501, 1000]);
    expect(lengths('word '.repeat(4500))).toEqual([MAX_SENTENCE_TOKENS, MAX_SENTENCE_TOKENS, 500]);
  });

  it('covers a 5 MB note with no space in short tokens', () => {
    const found = tokens('a'.repeat(5_000_000));
    expect(found.join('')).toHaveLength(5_000_000);
    expect(found.every((token) => token.length <= 60)).toBe(true);
  });
});

describe('edition 2', () => {
  /** Each is written with ¦ where a sentence ends, and with the number of sentences that edition 1 finds. */
  const cases = [
    ['Urine grew E. Coli and K. Pneumoniae. ¦NO C. DIFF COLITIS.', 4],
    ['Swab negative for Staph. aureus or H. Flu. ¦Had hepatitis B. ¦Flu shot given.', 5],
    ['Denies f/c/n/v. ¦h/o. gout. ¦No M/R/G. ¦lungs clear.', 2],
    ['Told MR. [**Known lastname 12**] at [**St. Elsewhere Hosp. Ward 3**] of no pain.', 3],
    ['No word from [**First Name\nSurname 9**] of any rash.', 2],
    [
      'The family reported no further episodes of confusion since\nMonday, when [**First Name8 (NamePattern2) 12**] [**Last Name (NamePattern1) 345**] called\nthem about it.',
      2,
    ],
    [
      'He attended the clinic with his wife today and has not had\n\nwheeze, sputum or fever since he finished the course of\n\nAugmentin. ¦We went over his inhalers and he agreed to try\n\nSymbicort for a month.\n\n¦Plan\n\n¦Review in June',
      7,
    ],
    ['THE FILM TAKEN THIS MORNING SHOWS NO EVIDENCE OF\n\nPNEUMOTHORAX OR EFFUSION.', 2],
    ['no fever, night sweats or loss of weight at any time\n\n¦cough since last week\n\n¦smokes', 3],
    ['ramipril 5 mg by mouth every morning with breakfast\n\n¦atorvastatin 20 mg at night.', 2],
    ['Reason   ¦Rash    ¦SOCIAL HISTORY   ¦No alcohol     ¦Impression   ¦Eczema   ¦Use emollients', 1],
    ['No wheeze  ¦PLAN  rest  ¦Follow up: one week', 1],
    ['Headache   No   ¦Nausea   Yes   ¦Naproxen   250 mg   PO   BID  Sig: with food', 1],
    ['Test      Result\n¦Sodium    Low\n¦Urea      High', 3],
    [
      'The skin over the left wrist was cleaned and then infiltrated with 2%\nLignocaine and 1:200,000 adrenaline.',
      2,
    ],
  ];
  it.each(cases)('splits %j', (marked, released) => {
    const expected = marked.split('¦').map((sentence) => sentence.trim().replace(/\s+/g, ' '));
    for (const lineEnd of ['\n', '\r\n', '\r']) {
      const text = marked.replaceAll('¦', '').replaceAll('\n', lineEnd);
      expect(sentences(text, 2)).toEqual(expected);
      expect(sentences(text, 1)).toHaveLength(released);
    }
  });
});

describeWithSharedData('segments of annotated notes', () => {
  it('hold over 99% of spans whole', async () => {
    const documents = documentsOf(await readAll(join(sharedData, 'tasks/concepts/train')));
    const fits = documents.flatMap(({ text, spans }) => {
      const placed = [...segment(text)].flatMap((sentence, index) =>
        sentence.map((token) => ({ ...token, index })),
      );
      const starts = new Map(placed.map(({ start, index }) => [start, index]));
      const ends = new Map(placed.map(({ end, index }) => [end, index]));
      return spans.map(({ start, end }) => starts.has(start) && starts.get(start) === ends.get(end));
    });
    expect(fits.filter(Boolean).length / fits.length).toBeGreaterThan(0.99);
  }, 60_000);
});
