// The built-in model and the rules together, from a note's text to its facts. None of these notes is in the training data.
import { beforeAll, expect, test } from 'vitest';
import { markedUpNote } from '../../../build/starter/labelled-notes.ts';
import { writeFiles } from '../../support/notes.js';
import { exported, newWorkspace, run } from '../../support/workspace.js';

/** Marked as in `training-data`, but for time. Other entities may be found too. */
const CASES = {
  'whole phrases':
    'He reports {chest pain|p} and {left shoulder pain|p}. He denies {pelvic pain|p.neg}. She has {congestive heart failure|p} and a {sore throat|p}.',
  'a problem list':
    'Active problems:\n1. {Diabetes mellitus type 2|p}\n2. {HFrEF|p}\n3. {CKD stage 3|p}\n4. {Acute on chronic anemia|p}',
  'short lines':
    'Conditions:\n- {Migraine|p}\n- {Eczema|p}\n- {Glaucoma|p}\n\nComplaints:\n* {wheeze|p}\n* {itching|p}',
  'abbreviations with full stops': 'No {E. Coli bacteremia|p.neg}.\n\nNo F/C/S. s/p {appendectomy|t} in May.',
  'a double-spaced wrap':
    'He was seen in the day unit this afternoon and he denies\n\n{headache|p.neg}, {vomiting|p.neg} or any return of\n\n{vertigo|p.neg}.',
  'a flattened note':
    'Reason for visit   {Earache|p}     FAMILY HISTORY   {Gout|p.other} in Father     IMPRESSION   He has {otitis media|p}   Start {cefdinir|d}',
  'a placeholder':
    'She denied to Nurse [**First Name8 (NamePattern2) 52**] any {nausea|p.neg} or {dizziness|p.neg}.',
  signs:
    'Systems: (+) {headache|p}, (-) {chills|p.neg}, (+) {fatigue|p}\n\nOvernight: -{fever|p.neg}, +{cough|p}',
  'questions and answers': 'Any {epilepsy|p.neg}? No\nAny {hay fever|p}? Yes\n{Jaundice|p.neg}: N',
  'British headings': 'FH: {glaucoma|p.other}\nDHx: {ramipril|d}\nImp: {tonsillitis|p}',
  'check boxes': '[x] {Headache|p}\n[ ] {Fainting|p.neg}\n\n{Tuberculosis|p.neg}: [ ] Yes [x] No',
  'sections that end':
    'ALLERGIES: {Codeine|d.cond.allergy}.\nPRESENT MEDICATIONS: {Digoxin|d}.\n\nHis father died young. He had {colon cancer|p.other}.',
  statuses:
    'Stop {ibuprofen|d.stopped}. {Ramipril|d.held} is on hold. Avoid {benzodiazepines|d.not}. She is booked for {hip replacement|t.planned}.',
};
const ORDERS = `Medication list
• rosuvastatin (CRESTOR) 10 MG tablet\tTake 1 tablet by mouth daily.
• [DISCONTINUED] famotidine (PEPCID) 40 MG tablet\tTake 1 tablet by mouth nightly.`;

const workspace = newWorkspace();
const notes = Object.entries(CASES).map(([name, marked]) => markedUpNote(name, marked));
const found = {};

beforeAll(async () => {
  const texts = [...notes.map(({ text }) => text), ORDERS];
  const paths = [writeFiles(Object.fromEntries(texts.map((text, at) => [`${at}.txt`, text])))];
  await run(workspace, { kind: 'import', corpus: 'c', paths });
  for (const model of ['starter', 'starter-medication']) {
    await run(workspace, { kind: 'extract', corpus: 'c', model });
    found[model] = new Map(
      (await exported(workspace, { corpus: 'c', model })).map((note) => [note.text, note]),
    );
  }
});

test.each(notes)('starter gives the facts of $name', ({ text, spans }) => {
  const factsOf = ({ start, end, label, assertion, status }) =>
    [text.slice(start, end), label, assertion, status].join(' ');
  const marked = found.starter
    .get(text)
    .entities.filter(({ start, end }) => spans.some((span) => span.start < end && start < span.end));
  expect(marked.map(factsOf)).toEqual(spans.map(factsOf));
});

test.each(['starter', 'starter-medication'])('%s gives each drug of a list its own directions', (model) => {
  const { entities, medications } = found[model].get(ORDERS);
  const entries = medications.map(({ drug, dosage, route, frequency }) => [
    entities[drug].text,
    entities[drug].status,
    ...[...dosage, ...route, ...frequency].map(({ text }) => text),
  ]);
  expect(entries).toEqual([
    ['rosuvastatin', 'active', '10 MG', '1 tablet', 'by mouth', 'daily'],
    ['famotidine', 'stopped', '40 MG', '1 tablet', 'by mouth', 'nightly'],
  ]);
});

test('starter does not take normal findings for problems', async () => {
  const paths = [
    writeFiles({
      'a.txt': 'The abdomen is soft, with positive bowel sounds. Good air exchange. Pulses are 2+.',
    }),
  ];
  await run(workspace, { kind: 'import', corpus: 'normal', paths });
  await run(workspace, { kind: 'extract', corpus: 'normal', model: 'starter' });
  expect(await exported(workspace, { corpus: 'normal', model: 'starter' })).toMatchObject([{ entities: [] }]);
});
