import * as fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { builtInRules } from '../../../electron/engine/clinical/built-in-rules.ts';
import { Rulebook } from '../../../electron/engine/clinical/rulebook.ts';
import { Sections } from '../../../electron/engine/clinical/sections.ts';

const builtIn = new Sections(builtInRules);

/** For each ^ in the text: its heading, its section, and ! where the section's assertion reaches it. */
function places(marked, sections = builtIn) {
  const text = marked.replaceAll('^', '');
  const found = sections.in(text);
  return [...marked.matchAll(/\^/g)].map(({ index }, before) => {
    const at = index - before;
    const section = found.find(({ start, end }) => start <= at && at < end);
    if (!section) return 'none';
    const heading = text.slice(...section.heading).replace(/\s+/g, ' ');
    return `${heading}>${section.rule?.name ?? ''}${at < section.assertsUntil ? '!' : ''}`;
  });
}

function check(cases) {
  it.each(cases)('%j', (marked, ...expected) => {
    for (const lineEnd of ['\n', '\r\n']) expect(places(marked.replaceAll('\n', lineEnd))).toEqual(expected);
  });
}

describe('a heading is found', () => {
  check([
    [
      'ALLERGIES: ^Latex.\nPRESENT MEDICATIONS: ^Digoxin.',
      'ALLERGIES>Allergies!',
      'PRESENT MEDICATIONS>Medications',
    ],
    [
      'Allergies: ^latex\nMedications are as follows: ^digoxin',
      'Allergies>Allergies!',
      'Medications>Medications',
    ],
    ['FAMILY PSYCHIATRIC HISTORY: ^mania', 'FAMILY PSYCHIATRIC HISTORY>Family history!'],
    ['PAST MEDICAL/SURGICAL HISTORY: ^gout', 'PAST MEDICAL/SURGICAL HISTORY>Past history'],
    [
      '^Wheezy.\nFHx - ^eczema\nDHx: ^ramipril\nO/E ^crackles\nIx: ^CRP\nImp- ^LRTI',
      'none',
      'FHx>Family history!',
      'DHx>Medications',
      'O/E>Examination',
      'Ix>Results',
      'Imp>Assessment',
    ],
    [
      'S: ^sore\nO: ^red\nA: ^otitis\nP: ^drops',
      'S>Present illness',
      'O>Examination',
      'A>Assessment',
      'P>Plan',
    ],
    ['Q: Any pain?\nA: ^Yes', 'none'],
    [
      '## Family history\n^Gout\n\n**Current drugs:** ^aspirin',
      'Family history>Family history!',
      'Current drugs>Medications',
    ],
    ['Allergies\nLatex\nPresent Medications\n^Digoxin', 'Present Medications>Medications'],
    [
      '1. FAMILY HISTORY\n^Gout\n2. IMPRESSION\n^Angina',
      'FAMILY HISTORY>Family history!',
      'IMPRESSION>Assessment',
    ],
    ['FAMILY HISTORY ^Gout.\nIMPRESSION ^Angina.', 'FAMILY HISTORY>Family history!', 'IMPRESSION>Assessment'],
    [
      'Reason for Visit   ^Rash    FAMILY HISTORY   ^Gout in Uncle   ^Glaucoma     IMPRESSION   ^Eczema',
      'Reason for Visit>Chief complaint',
      'FAMILY HISTORY>Family history!',
      'FAMILY HISTORY>Family history!',
      'IMPRESSION>Assessment',
    ],
    ['Family history  ^gout  Assessment  ^angina', 'Family history>Family history!', 'Assessment>Assessment'],
    [
      'Allergies: ^Latex Current Medications: ^digoxin FAMILY HISTORY: ^gout PLAN: ^rest',
      'Allergies>Allergies!',
      'Current Medications>Medications',
      'FAMILY HISTORY>Family history!',
      'PLAN>Plan',
    ],
    [
      'Seen for cough FAMILY HISTORY Uncle had ^gout ASSESSMENT Likely ^croup',
      'FAMILY HISTORY>Family history!',
      'ASSESSMENT>Assessment',
    ],
    [
      'Allergies: He is allergic to nothing that he or his wife know of. Past Surgical\nHistory: ^Vasectomy.',
      'Past Surgical History>Past history',
    ],
    [
      'HOME MEDICATIONS:\n^digoxin\n\nDISCHARGE MEDICATIONS:\n^sotalol',
      'HOME MEDICATIONS>Medications',
      'DISCHARGE MEDICATIONS>Medications',
    ],
  ]);
});

describe('an unlisted heading of the same rank ends a section', () => {
  check([
    [
      'FAMILY HISTORY: ^Gout.\n\nCORONARY RISK FACTORS: ^Obesity.',
      'FAMILY HISTORY>Family history!',
      'CORONARY RISK FACTORS>',
    ],
    ['Family history: ^gout\nProgress: ^worse', 'Family history>Family history!', 'Progress>'],
    ['ALLERGIES\n^Latex\n\nNURSING NOTES\n^Pain overnight.', 'ALLERGIES>Allergies!', 'NURSING NOTES>'],
    [
      'FAMILY HISTORY   ^Gout   NURSING NOTES   ^Pain overnight',
      'FAMILY HISTORY>Family history!',
      'NURSING NOTES>',
    ],
  ]);
});

describe('a sub-heading or an item stays in its section', () => {
  check([
    [
      'PHYSICAL EXAM:\nVITALS: stable\n\nHEENT: ^icterus\nWOUND: ^pus',
      'PHYSICAL EXAM>Examination',
      'PHYSICAL EXAM>Examination',
    ],
    [
      'Family history: see below\nMother: ^gout\n\nPaternal aunt:\nDiagnosis: ^lupus',
      'Family history>Family history!',
      'Family history>Family history!',
    ],
    ['Allergies:\nPenicillin: ^rash\nTramadol: ^itch', 'Allergies>Allergies!', 'Allergies>Allergies!'],
    ['ALLERGIES:\nMedications: ^ramipril\nFood: ^kiwi', 'ALLERGIES>Allergies!', 'ALLERGIES>Allergies!'],
    [
      'Medications: as below\nHome: ^digoxin\nSotalol: ^80 mg',
      'Medications>Medications',
      'Medications>Medications',
    ],
    ['PMH:\nAsthma\nAllergies\nSeasonal allergies\n^Gout', 'PMH>Past history'],
    ['PAST MEDICAL HISTORY\n\nCOPD\n\nATRIAL FIBRILLATION\n\n^GOUT', 'PAST MEDICAL HISTORY>Past history'],
    ['Hospital Course:\n# Gout: rest\n\n# PE: ^apixaban', 'Hospital Course>Hospital course'],
    ['PLAN:\n1. Allergies: ^loratadine\n2. PE: ^apixaban', 'PLAN>Plan', 'PLAN>Plan'],
    ['REVIEW OF SYSTEMS:\nAllergy/Immunology: ^hives', 'REVIEW OF SYSTEMS>Review of systems'],
    [
      'HPI: She was sent home from the other hospital last week on the following\nmedications: ^digoxin.',
      'HPI>Present illness',
    ],
    ['ASSESSMENT:\n1. Gout\nPlan: ^colchicine\n2. ^Angina', 'Plan>Plan', 'ASSESSMENT>Assessment'],
    [
      'HISTORY: Cough. Allergies: ^latex.\n\nShe is now ^febrile.',
      'Allergies>Allergies!',
      'HISTORY>Present illness',
    ],
  ]);
});

describe('a section reaches as far as its subject', () => {
  check([
    ['Allergies: none known\n^Cellulitis of the leg', 'none'],
    ['Allergies: tramadol\n^Cellulitis, on flucloxacillin', 'none'],
    ['Allergies: tramadol. Takes ^digoxin.', 'Allergies>'],
    ['Allergies: NKDA. ^Morphine makes her sick.', 'Allergies>Allergies!'],
    [
      'Allergies:\n\n- ^tramadol\n\n- ^ramipril\n\nShe has ^cellulitis.',
      'Allergies>Allergies!',
      'Allergies>Allergies!',
      'none',
    ],
    [
      'FAMILY HISTORY\n\nUncle (alive)\n\nDiagnosis\tAge\n^Stroke\t61\n^Gout\t40',
      'FAMILY HISTORY>Family history!',
      'FAMILY HISTORY>Family history!',
    ],
    [
      'Family history: Her aunt is dead.\n\nShe had ^lupus.\n\nShe was admitted with ^sepsis.',
      'Family history>Family history!',
      'none',
    ],
    ['Allergies: None. ^Beta blockers are thought to have caused wheezing.', 'Allergies>Allergies!'],
    ['Allergies: nil\n^MRI with contrast shows a cyst', 'none'],
    ['Family history: gout\n^Cellulitis confirmed, started on cefalexin.', 'none'],
    ['FAMILY HISTORY:\n\nGout\n\n^Glaucoma\n\n^Sepsis is likely.', 'FAMILY HISTORY>Family history!', 'none'],
    ['FH: nil\n^Cough since Monday', 'none'],
    [
      'Family history: ^Gout. The patient has ^angina. A brother has ^lupus.',
      'Family history>Family history!',
      'Family history>Family history',
      'Family history>Family history!',
    ],
    ['COMPLICATIONS: None.\n\nThe ^cyst was removed.', 'none'],
    [
      'Return precautions: come back for\n\n- ^fever\n\n^Gout was discussed.',
      'Return precautions>Return precautions!',
      'Return precautions>Return precautions',
    ],
  ]);
});

describe('a combined section gives each sentence its own part', () => {
  const named = (marked) => places(marked).map((place) => place.split('>')[1]);
  it.each([
    [
      'FAMILY AND SOCIAL HISTORY: Positive for ^gout. He has ^alcoholism. His aunt had ^lupus.',
      'Family history!',
      'Social history',
      'Family history!',
    ],
    [
      'Social/Family History: ^Hepatitis from tattoos. ^Depressed since his wife left.',
      'Social history',
      'Social history',
    ],
    [
      'PAST AND FAMILY HISTORY: ^Gout. Father had ^angina. ^Appendectomy.',
      'Past history',
      'Family history!',
      'Past history',
    ],
    ['PERSONAL AND FAMILY HISTORY: ^Gout.', 'Social history'],
    ['ALLERGIES/MEDICATIONS: Allergic to ^tramadol. ^Digoxin daily.', 'Allergies!', 'Medications'],
  ])('%j', (marked, ...expected) => expect(named(marked)).toEqual(expected));
});

describe('sections', () => {
  it("find a site's own headings by their form and key words too", () => {
    const own = new Sections({
      ...builtInRules,
      sections: [
        { name: 'Kin', assertion: 'associated_with_someone_else', headings: ['pedigree'] },
        { name: 'Drugs', assertion: 'present', headings: ['{drug|drugs} chart'] },
      ],
    });
    expect(
      places('PEDIGREE   ^Gout   CURRENT DRUG CHART   ^Digoxin   WARD ROUND   ^Looks well', own),
    ).toEqual(['PEDIGREE>Kin!', 'CURRENT DRUG CHART>Drugs', 'WARD ROUND>']);
  });

  it('give an entity its heading, section and assertion', () => {
    const text = 'FAMILY AND SOCIAL HISTORY: Positive for gout. He has alcoholism.\n\nWARD ROUND: angina';
    const spans = ['gout', 'alcoholism', 'angina'].map((word) => {
      const start = text.indexOf(word);
      return { start, end: start + word.length, label: 'problem' };
    });
    const withFacts = new Rulebook(builtInRules).applyRules(text, spans);
    expect(withFacts.map(({ heading, section, assertion }) => [heading, section, assertion])).toEqual([
      ['FAMILY AND SOCIAL HISTORY', 'Family history', 'associated_with_someone_else'],
      ['FAMILY AND SOCIAL HISTORY', 'Social history', 'present'],
      ['WARD ROUND', undefined, 'present'],
    ]);
  });

  it('are in order and never overlap, whatever the text', () => {
    const piece = fc.constantFrom(
      ...[
        'FAMILY HISTORY',
        'Allergies',
        'PLAN',
        'FH/SH',
        'Labs',
        'Mother',
        'She has',
        'none',
        'WARD ROUND',
        '2.',
      ],
      ...[':', ': ', ' ', '   ', '\t', '\n', '\n\n', '\r', '. ', ' - ', '**', ' include:'],
    );
    const property = fc.property(fc.array(piece, { maxLength: 30, size: 'max' }), (pieces) => {
      const text = pieces.join('');
      let reached = 0;
      for (const { heading, start, assertsUntil, end } of builtIn.in(text)) {
        const order = [reached, start, assertsUntil, end, text.length];
        expect(order).toEqual(order.toSorted((a, b) => a - b));
        expect(heading[0]).toBeLessThanOrEqual(start);
        reached = end;
      }
    });
    fc.assert(property, { seed: 1, numRuns: 1000 });
  });
});
