import { beforeAll, expect, test } from 'vitest';
import { listDocuments } from '../../../electron/engine/store/queries/search.ts';
import { bring, hl7 } from '../../support/formats/patient-files.js';
import { newWorkspace } from '../../support/workspace.js';

const workspace = newWorkspace();
beforeAll(async () => {
  await bring(workspace, {
    'a.csv': `note_id,mrn,date,type,text
n,QX-500,2022-03-14,Discharge summary,Her wheeze has settled.
o,QX-500,2022-11-02,Clinic letter,A discharge from the ear.
p,5001,2021-03-14,Clinic letter,Takes 500 mg for a wheeze.
`,
  });
  await bring(
    workspace,
    { 'b.hl7': hl7('r', '71^^^ASHBY^MR~6^^^HUB^PI') + hl7('s', '71^^^BRAY^MR') },
    { split: 'test' },
  );
});

test.each([
  ['qx-500', 'no'],
  ['QX-', 'no'],
  ['500', 'p'],
  ['71', 'rs'],
  ['71@bray', 's'],
  ['6', 'r'],
  ['2022', 'no'],
  ['2022-03', 'n'],
  ['2021-03-14', 'p'],
  ['14/03/2022', 'n'],
  ['2 Nov 2022', 'o'],
  ['clinic let', 'op'],
  ['discharge', 'no'],
  ['"discharge"', 'o'],
  ['QX-500 wheeze', 'n'],
  ['QX-500 discharge ear', 'o'],
  ['clinic 2022 qx-500', 'o'],
  ['5001 ear', ''],
])('%s finds a note by its words, patient, date or type', (search, expected) => {
  const { rows, total } = listDocuments(workspace, { corpus: 'c', search, offset: 0, limit: 9 });
  expect([rows.map(({ recordId }) => recordId).join(''), total]).toEqual([expected, expected.length]);
});

test('and only within the chosen split', () => {
  const found = (search) =>
    listDocuments(workspace, { corpus: 'c', split: 'test', search, offset: 0, limit: 9 });
  expect([found('QX-500').total, found('ultrasound').total]).toEqual([0, 2]);
});
