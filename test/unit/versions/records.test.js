// Records whose files say nothing of versions.
import { renameSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { countProblems } from '../../../electron/engine/store/safekeeping/derived.ts';
import { filing } from '../../support/versions.js';

const HEADER = 'note_id,patient_id,note_date,text';
const table = (...rows) => [HEADER, ...rows, ''].join('\n');
const headed = (header, ...rows) => [header, ...rows, ''].join('\n');
const [RASH, KNEE, EAR] = [
  'An itchy rash on both shins.',
  'The left knee locks on stairs.',
  'Earache for two days.',
];
const NO_RASH = 'No itchy rash on both shins.';
const FIRST = table(`1,A,2023-01-02,${RASH}`, `2,B,2023-01-03,${KNEE}`);

test.each(['t.csv', 'corrected.csv'])(
  'a row with another text, patient or date in %s is a new version',
  async (name) => {
    const { bring, notes, workspace } = filing();
    await bring({ 't.csv': `${FIRST}3,C,2023-01-04,${EAR}\n` }, { split: 'test' });
    const files = {
      [name]: table(`1,Z,2023-07-08,${RASH}`, '2,B,2023-01-03,Walks well.', `3,C,2023-02-04,${EAR}`),
    };
    expect(await bring(files)).toMatchObject({ imported: 3, versions: { replaced: 3, undecided: 0 } });
    expect(await bring(files)).toMatchObject({ imported: 0, updated: 0, unchanged: 3 });
    expect(notes()).toMatchObject([
      { recordId: '1', patient: 'Z', date: '2023-07-08', split: 'test' },
      { recordId: '2', text: 'Walks well.' },
      { recordId: '3', date: '2023-02-04' },
    ]);
    expect(countProblems(workspace)).toEqual([]);
  },
);

test('an older file read again brings nothing back, but a file that is changed back does', async () => {
  const { bring, texts } = filing();
  const second = FIRST.replace(RASH, NO_RASH);
  await bring({ 'v1.csv': FIRST, 'v2.csv': second });
  await bring({ 'v1.csv': FIRST, 'v2.csv': second });
  await bring({ 'v1.csv': FIRST });
  expect(texts()).toEqual([NO_RASH, KNEE]);
  expect((await bring({ 'v2.csv': FIRST })).report).toContain('is the newest again');
  expect(texts()).toEqual([RASH, KNEE]);
});

test.each([
  ['a.txt', `${RASH} ${KNEE}`, 12],
  ['t.csv', FIRST, FIRST.length - 12],
  ['t.csv', headed('text,type', `${RASH},GP`, `${KNEE},Clinic`), -3],
])('a half-written %s gives way to the whole, under any name', async (name, content, cut) => {
  const whole = filing();
  await whole.bring({ [name]: content });
  for (const first of [name, `${name}.part`, `${name}.crdownload`]) {
    const { bring, rows, folder, undecided } = filing();
    await bring({ [first]: content.slice(0, cut) });
    renameSync(join(folder, first), join(folder, name));
    await bring({ [name]: content });
    expect([first, rows(), undecided()]).toEqual([first, whole.rows(), 0]);
  }
});

test('a part that is left beside its finished file does not replace it', async () => {
  const { bring, rows } = filing();
  const files = { 'a.txt': RASH, 'a.txt.part': RASH.slice(0, 9) };
  await bring(files);
  await bring(files);
  expect(rows()).toEqual([`a - ${RASH}`]);
});

test('a half-written file that is finished in another folder is one note', async () => {
  const { bring, rows, folder } = filing();
  await bring({ 'spool/a.txt': RASH.slice(0, 9) });
  rmSync(join(folder, 'spool'), { recursive: true });
  await bring({ 'done/a.txt': RASH });
  expect(rows()).toEqual([`a - ${RASH}`]);
});

test.each([
  [{ patient: 'ward' }],
  [{ id: null, patient: null }],
  [{ id: 'ward' }],
  [{ text: 'ward', id: 'mrn', patient: null }],
])('a second import corrects the columns %j, and a third goes back', async (wrong) => {
  const { bring, rows, undecided } = filing();
  const files = { 't.csv': headed('note_id,mrn,ward,text', `1,A,North,${RASH}`, `2,B,South,${KNEE}`) };
  await bring(files, { tables: [wrong] });
  const before = rows();
  await bring(files);
  expect([rows(), undecided()]).toEqual([[`1 A ${RASH}`, `2 B ${KNEE}`], 0]);
  await bring(files, { tables: [wrong] });
  expect(rows()).toEqual(before);
});

test('rows that were read apart give way to the note that joins them', async () => {
  const { bring, rows, undecided } = filing();
  const files = { 't.csv': headed('note_id,n,text', `1,1,${RASH}`, `1,2,${KNEE}`, `1,3,${EAR}`) };
  await bring(files);
  await bring(files, { tables: [{ line: 'n' }] });
  expect([rows(), undecided()]).toEqual([[`1 - ${RASH}\n${KNEE}\n${EAR}`], 0]);
});

test('in a table with no ids, a row that moves is the same note, and one that is edited is a new version', async () => {
  const { bring, texts, undecided } = filing();
  await bring({ 't.csv': headed('mrn,text', `A,${RASH}`, `B,${KNEE}`) });
  expect(await bring({ 't.csv': headed('mrn,text', `C,${EAR}`, `B,${KNEE}`, `A,${NO_RASH}`) })).toMatchObject(
    { imported: 2, unchanged: 1 },
  );
  expect([texts(), undecided()]).toEqual([[EAR, NO_RASH, KNEE], 0]);
});

test('of the rows that share an id, only the edited one is replaced', async () => {
  const { bring, texts } = filing();
  const rows = (...own) => headed('encounter_id,mrn,text', ...own.map((text) => `9,A,${text}`));
  expect((await bring({ 't.csv': rows(RASH, KNEE, EAR) })).versions).toBeUndefined();
  await bring({ 't.csv': rows(NO_RASH, KNEE, EAR) });
  await bring({ 'next.csv': rows('Flu jab given.') });
  expect(texts()).toEqual([EAR, 'Flu jab given.', NO_RASH, KNEE]);
});

const night = (letter) =>
  table(
    ...[1, 2, 3, 4].map(
      (id) => `${id},${letter}${id},2023-01-02,${id === 4 ? 'Well.' : `${letter} ${letter}${id}.`}`,
    ),
  );

test.each([
  ['other patients in another file', { 'a.csv': FIRST }, { 'b.csv': table(`1,X,2023-05-05,${EAR}`) }, 3, 0],
  [
    'other patients in one file',
    {},
    { 'a.csv': table(`1,A,2023-01-02,${RASH}`, `1,B,2023-01-02,${KNEE}`) },
    2,
    0,
  ],
  [
    'one patient in one file',
    {},
    { 'a.csv': table(`1,A,2023-01-02,${RASH}`, `1,A,2023-01-02,${NO_RASH}`) },
    2,
    1,
  ],
  ['another day and text', { 'a.csv': FIRST }, { 'b.csv': table(`1,A,2023-05-05,${EAR}`) }, 3, 1],
  ['another day and a like text', { 'a.csv': FIRST }, { 'b.csv': table(`1,A,2023-05-05,${NO_RASH}`) }, 3, 1],
  [
    'row numbers with no patients',
    { 'a.csv': headed('id,text', '1,Cough.', '2,Limp.', '3,Itch.') },
    { 'a.csv': headed('id,text', `1,${RASH}`, `2,${KNEE}`, `3,${EAR}`) },
    6,
    3,
  ],
  ['files of one name in two folders', { 'x/a.txt': RASH }, { 'y/a.txt': KNEE }, 2, 1],
  [
    'a file that is written afresh with the same row numbers',
    { 'a.csv': night('M') },
    { 'a.csv': night('N') },
    8,
    1,
  ],
  [
    'a file with no ids that is written afresh',
    { 'a.csv': headed('mrn,text', `A,${RASH}`) },
    { 'a.csv': headed('mrn,text', `B,${EAR}`) },
    2,
    0,
  ],
])('notes that only share an id all stay: %s', async (_, first, second, count, toDecide) => {
  const { bring, notes, undecided } = filing();
  if (Object.keys(first).length > 0) await bring(first);
  const { report, versions } = await bring(second);
  expect([notes().length, undecided(), versions?.undecided ?? 0]).toEqual([count, toDecide, toDecide]);
  expect(report).toContain(toDecide > 0 ? 'It cannot be told' : 'A different record has the id');
  expect((await bring(second)).versions).toBeUndefined();
});
