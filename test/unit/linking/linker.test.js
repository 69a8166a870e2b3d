// The linker on a small invented vocabulary, which lacks the concepts that would hide a wrong guess.
import { describe, expect, it } from 'vitest';
import { fromBrackets } from '../../../electron/engine/clinical/brackets.ts';
import { learnNames } from '../../../electron/engine/linking/learning.ts';
import { Lexicon } from '../../../electron/engine/linking/lexicon.ts';
import { Linker } from '../../../electron/engine/linking/linker.ts';
import { matchTerms } from '../../../electron/engine/linking/term-matches.ts';
import { coreVocabulary } from '../../../electron/engine/linking/vocabulary/core.ts';
import { MemoryVocabulary } from '../../../electron/engine/linking/vocabulary/in-memory.ts';

/** A name in capitals is an abbreviation, and one after "?" is ambiguous. The first name is the code. */
function conceptsOf(kind, list) {
  return list.split(';').map((entry) => {
    const [names, context] = entry.split('@');
    const [name, ...others] = names.split(',').map((own) => own.trim());
    const roleOf = (text) =>
      text[0] === '?' ? 'ambiguous' : /^[A-Z]+$/.test(text) ? 'abbreviation' : 'synonym';
    const synonyms = others.map((text) => ({ text: text.replace('?', ''), role: roleOf(text) }));
    return {
      code: name,
      name,
      kind,
      synonyms,
      parents: [],
      codes: [],
      broaderCodes: [],
      context: context?.split(' '),
    };
  });
}

const CONCEPTS = [
  ...conceptsOf(
    'problem',
    `pain; knee pain; chest pain, CP; neck fracture; fracture; hypertension, HTN, arterial hypertension; hyperkalemia;
    diabetes mellitus, diabetes; type 2 diabetes mellitus, type 2 diabetes; heart failure; breast cancer; ovarian cancer;
    head and neck cancer; small cell lung cancer; nausea; vomiting; anemia; iron deficiency anemia; diarrhea; dysphagia;
    depression; Crohn disease; hepatitis A; hepatitis; vitamin B deficiency; left to right shunt; macrocytic anemia;
    chronic kidney disease, renal insufficiency; chronic kidney disease stage 3; urethral stricture; heart disease;
    gastroesophageal reflux, reflux; myocardial infarction, MI; acute myocardial infarction; acute lymphoid leukemia, ALL;
    multiple sclerosis, ?MS @interferon demyelinating; mitral stenosis, ?MS @valve murmur; pulmonary embolism, PE;
    cerebral palsy, ?CP @spastic; gall stone; nonunion; obstructive sleep apnea`,
  ),
  ...conceptsOf(
    'drug',
    'hydralazine; metoprolol; potassium supplement, potassium; nitrate; prednisone; lidocaine; epinephrine',
  ),
  ...conceptsOf('test', 'potassium level, potassium; physical examination, PE'),
];
const vocabulary = new MemoryVocabulary('own', 1, CONCEPTS);
const coreLinker = new Linker([new Lexicon(coreVocabulary())]);
const kindOf = (label) => label;

function linksIn(linker, marked) {
  const { text, spans } = fromBrackets(marked);
  return linker.link(text, spans, kindOf);
}
const codesIn = (linker, marked) =>
  linksIn(linker, marked).map((links) => links.map(({ code }) => code).join(' + '));

describe.each([
  ['in memory', vocabulary],
  ['too large for memory', Object.assign(new MemoryVocabulary('own', 1, CONCEPTS), { size: 5e6 })],
])('with a vocabulary %s', (_, own) => {
  const linker = new Linker([new Lexicon(own)]);

  it.each([
    ['[[Diabetes]], type 2, on tablets.', 'type 2 diabetes mellitus'],
    ['[[Chronic kidney disease]] (stage III)', 'chronic kidney disease stage 3'],
    ['[[Chronic kidney disease]], stage 3 breast cancer', 'chronic kidney disease'],
    ['[[Breast cancer]], stage 2.', 'breast cancer'],
  ])('takes a type or a stage that follows its name in "%s"', (marked, code) => {
    expect(codesIn(linker, marked)).toEqual([code]);
  });

  it.each([
    ['Heart Failure', 'heart failure'],
    ['anaemia, iron-deficiency', 'iron deficiency anemia'],
    ['diabetes mellitus type II', 'type 2 diabetes mellitus'],
    ['cardiac failure', 'heart failure'],
    ['anemic', 'anemia'],
    ['diarhea', 'diarrhea'],
    ['hypertenison', 'hypertension'],
    ['gallstones', 'gall stone'],
    ['non-\nunion', 'nonunion'],
    ["Crohn's", 'Crohn disease'],
    ['severe left knee pain', 'knee pain'],
    ['mild to moderate pain in the right knee', 'knee pain'],
    ['pain radiating to the knee', 'pain'],
    ['two episodes of vomiting', 'vomiting'],
    ['heart failure exacerbation', 'heart failure'],
    ['poorly controlled HTN', 'hypertension'],
    ['acute MI', 'acute myocardial infarction'],
    ['chronic kidney disease stage IIIa', 'chronic kidney disease stage 3'],
    ['adenocarcinoma of the left ovary', 'ovarian cancer'],
    ['chest wall pain', 'chest pain'],
    ['thoracic spine pain', 'pain'],
    ['acute on chronic heart failure', 'heart failure'],
    ['diet-controlled diabetes', 'diabetes mellitus'],
    ['saddle PE', 'pulmonary embolism'],
    ['femoral neck fracture', 'fracture'],
    ['type 1 diabetes', 'diabetes mellitus'],
    ['type 1 diabetes for 2 years', 'diabetes mellitus'],
    ['microcytic anemia', 'anemia'],
    ['a hepatitis', 'hepatitis'],
    ['nausea and vomiting', 'nausea + vomiting'],
    ['nausea/vomiting/diarrhoea', 'nausea + vomiting + diarrhea'],
    ['breast or ovarian cancer', 'breast cancer + ovarian cancer'],
    ['cancer of the breast and ovary', 'breast cancer + ovarian cancer'],
    ['head and neck cancer', 'head and neck cancer'],
    ['nausea without vomiting', 'nausea'],
    ['nausea with no vomiting', 'nausea'],
    ['metoprolol succinate ER 50 mg|drug', 'metoprolol'],
    ['1% lidocaine with epinephrine|drug', 'lidocaine + epinephrine'],
    ['potassium|drug', 'potassium supplement'],
    ['serum potassium|test', 'potassium level'],
    ['PE|test', 'physical examination'],
    ['PE', 'pulmonary embolism'],
    ['CP', 'chest pain'],
  ])('reads "%s" as %s', (mention, code) => expect(codesIn(linker, `[[${mention}]]`)).toEqual([code]));

  it.each([
    '[[pulmonary hypertension]]',
    '[[pulmonary arterial hypertension]]',
    '[[pulmonary HTN]]',
    '[[hypertension, portal]]',
    'pulmonary [[hypertension]]',
    '[[diabetes insipidus]]',
    '[[diabetes]] insipidus',
    '[[prediabetes]]',
    '[[hypotension]]',
    '[[hypokalemia]]',
    '[[ST depression]]',
    '[[dysphasia]]',
    '[[ureteral stricture]]',
    '[[ureteral reflux]]',
    '[[acute renal insufficiency]]',
    '[[non-small cell lung cancer]]',
    '[[vitamin B12 deficiency]]',
    '[[right to left shunt]]',
    '[[heart valve failure]]',
    '[[heart]]',
    '[[pain free]]',
    '[[family history of breast cancer]]',
    '[[heart failure clinic]]',
    'the [[heart failure]] clinic',
    'Right leg: [[HF]] and KE 4+/5',
    'Left leg: [[HF]] 3/5',
    '[[breast cancer screening]]',
    '[[breast and ovarian cancer screening]]',
    'screening for [[breast cancer]]',
    '[[hydroxyzine|drug]]',
    '[[prednisolone|drug]]',
    '[[silver nitrate|drug]]',
    '[[urine potassium|test]]',
    '[[hepatitis A|test]]',
    '[[metoprolol|dosage]]',
    '[[all]]',
    '[[MS]]',
  ])('leaves %s unlinked', (marked) => expect(codesIn(linker, marked)).toEqual(['']));

  it.each([
    ['[[MS]], on interferon.', 'multiple sclerosis'],
    ['A murmur of [[severe MS]].', 'mitral stenosis'],
    ['Spastic [[CP]] since birth.', 'cerebral palsy'],
    ['She has [[mitral stenosis]]. Her [[MS]] is worse.', 'mitral stenosis'],
    ['Cerebral palsy (CP). Her [[CP]] is mild.', 'cerebral palsy'],
    ['Iron deficiency anaemia (IDA) recurred. [[Severe IDA]].', 'iron deficiency anemia'],
    ['IDA (iron deficiency anemia) recurred. [[IDA]].', 'iron deficiency anemia'],
    ['Diabetes mellitus (DM2) for years. [[DM2]].', 'type 2 diabetes mellitus'],
    [
      '[[Crohn disease]] or [[iron deficiency anemia]] ([[CD]]/[[IDA]]). [[Severe IDA]].',
      'iron deficiency anemia',
    ],
    ['[[Heart failure]] ([[HF]]). [[HF failure]].', 'heart failure'],
    ['[[Oral dysphagia]] ([[OD]]). [[OD]].', 'dysphagia'],
    ['Pleural effusion (PE) on the left. The [[PE]] was drained.', ''],
    ['[[Obstructive sleep apnoea]]. [[OSA]] is treated.', 'obstructive sleep apnea'],
  ])('reads the abbreviation in "%s" as "%s"', (marked, code) =>
    expect(codesIn(linker, marked).at(-1)).toBe(code),
  );

  it('scores an exact name 1, and others less', () => {
    const scores = linksIn(linker, '[[knee pain]], [[left knee pain]], [[stabbing knee pain]]').map(
      ([{ score }]) => score,
    );
    expect(scores[0]).toBe(1);
    expect(scores[1]).toBeLessThan(1);
    expect(scores[2]).toBeLessThan(scores[1]);
  });

  it('matches names in running text, around what is marked', () => {
    const { text, spans } = fromBrackets(
      'All is well with her [[heart failure]]. Knee pain, HTN and iron deficiency\nanaemia; pulmonary hypertension. ' +
        'Seen in diabetes clinic. Hurt her chest. Pain is mild. Takes metoprolol.',
    );
    expect(
      matchTerms(linker, text, spans).map(({ start, end, label }) => `${text.slice(start, end)}|${label}`),
    ).toEqual([
      'Knee pain|problem',
      'HTN|problem',
      'iron deficiency\nanaemia|problem',
      'Pain|problem',
      'metoprolol|treatment',
    ]);
  });
});

it.each([
  ['[[right septic knee]]', 'septic-arthritis'],
  ['[[septic toe]]', ''],
  ['[[septic]]', 'sepsis'],
  ['[[blood|treatment]]', ''],
  ['[[observation|treatment]]', ''],
  ['[[bloods|test]]', 'blood-test'],
  ['Hemoglobin in [[Blood|test]]', ''],
  ['[[BUN/CREATININE RATIO|test]]', ''],
  ['[[CA|test]] 27.29 was 18', ''],
  ['[[Ca|test]] 9.1', 'calcium-level'],
  ['[[T|test]] 38.4', 'body-temperature'],
  ['[[T|test]] 4 was low', ''],
  ['CT ruled out [[PE]].', 'pulmonary-embolism'],
  ['[[Metformin MR|drug]]', 'metformin'],
  ['[[rpt HbA1c|test]]', 'hemoglobin-a1c'],
  ['[[LDL-CHOL CALC|test]]', 'ldl-cholesterol'],
  ['[[Screening mammogram|test]]', 'mammogram'],
])('reads %s in the built-in vocabulary as "%s"', (marked, code) =>
  expect(codesIn(coreLinker, marked)).toEqual([code]),
);

it('prefers the closer name, and then the earlier vocabulary', () => {
  const other = new MemoryVocabulary('other', 2, conceptsOf('problem', 'pain; hip pain'));
  const links = linksIn(new Linker([new Lexicon(vocabulary), new Lexicon(other)]), '[[pain]], [[hip pain]]');
  expect(links.map(([link]) => link.vocabulary)).toEqual(['own', 'other']);
});

it("reaches a list's concepts through the helper's names, and gives none of the helper's codes", () => {
  const list = new MemoryVocabulary('list', 2, [
    { ...CONCEPTS[0], code: 'X1', name: 'Myocardial infarction' },
  ]);
  expect(codesIn(new Linker([new Lexicon(list)], new Lexicon(vocabulary)), '[[MI]], [[HTN]]')).toEqual([
    'X1',
    '',
  ]);
});

it("reaches a list's concept through the helper's synonyms", () => {
  const concepts = ['type 2 diabetes', 'HbA1c'].map((name) => conceptsOf(undefined, name)[0]);
  const linker = new Linker([new Lexicon(new MemoryVocabulary('list', 2, concepts))], coreLinker.lexicons[0]);
  expect(codesIn(linker, '[[T2DM]], [[Hgb A1c|test]], [[type 1 diabetes]]')).toEqual([
    'type 2 diabetes',
    'HbA1c',
    '',
  ]);
});

it('learns wordings from codes, by the number of notes that have each', () => {
  const note = (marked, code) => {
    const { text, spans } = fromBrackets(marked);
    return { text, spans, codes: spans.map(() => [{ vocabulary: '', code }]) };
  };
  const [learned] = learnNames(
    [vocabulary],
    [
      note('[[low blood]] [[low blood]] [[low blood]]', 'hypertension'),
      note('[[low blood]]', 'anemia'),
      note('[[Low blood]]', 'anemia'),
      note('[[dropsy]]', 'Z9'),
    ],
  );
  const linker = new Linker([new Lexicon(vocabulary, learned)]);
  expect(codesIn(linker, '[[chronic low blood]], [[dropsy]]')).toEqual(['anemia', 'Z9']);
});

it('learns a change of word that several concepts show, but never one of a number', () => {
  const organs = ['brain', 'lung', 'skin', 'bone'];
  const list = organs.map((organ) => `${organ} disease; ${organ} fever type 1`).join(';');
  const own = new MemoryVocabulary('organs', 3, conceptsOf('problem', list));
  const notes = organs.slice(1).map((organ) => ({
    ...fromBrackets(`[[${organ} trouble]], [[${organ} fever type 2]]`),
    codes: [`${organ} disease`, `${organ} fever type 1`].map((code) => [{ vocabulary: '', code }]),
  }));
  const asked = '[[brain trouble]], [[brain fever type 2]]';
  expect(codesIn(new Linker([new Lexicon(own)]), asked)).toEqual(['', '']);
  expect(codesIn(new Linker([new Lexicon(own, learnNames([own], notes)[0])]), asked)).toEqual([
    'brain disease',
    '',
  ]);
});
