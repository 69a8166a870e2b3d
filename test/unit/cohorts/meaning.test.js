// Which patients a cohort finds.
import { join } from 'node:path';
import { beforeAll, describe, expect, it } from 'vitest';
import { noteOf } from '../../../electron/engine/store/documents.ts';
import { correctFact } from '../../../electron/engine/workflows/annotation/corrections.ts';
import { offeredConcepts } from '../../../electron/engine/workflows/cohorts/choosing.ts';
import { evidenceOf } from '../../../electron/engine/workflows/cohorts/evidence.ts';
import { erase } from '../../../electron/engine/workflows/deletion/deletion.ts';
import { cohortOf, DIABETES, DIABETES_NOTES, importNotes, planOf, SOURCE } from '../../support/cohorts.js';
import { writeFiles } from '../../support/notes.js';
import { annotatedScan, fileNotes, pageOf, scannedNote } from '../../support/scanned-notes.js';
import { athenaFiles } from '../../support/formats/vocabulary-files.js';
import { newWorkspace, run } from '../../support/workspace.js';

async function workspaceWith(notes) {
  const workspace = newWorkspace();
  await importNotes(workspace, notes);
  return workspace;
}

const patientsOf = async (workspace, groups) => (await cohortOf(workspace, groups)).patients;

describe('a cohort of diabetes', () => {
  let workspace;
  const having = (...all) => patientsOf(workspace, { all });
  beforeAll(async () => {
    workspace = await workspaceWith(DIABETES_NOTES);
  });

  it('joins notes by patient, follows names and the hierarchy, converts units, and says who left where', async () => {
    const { patients, attrition, warnings } = await cohortOf(workspace, DIABETES);
    expect(patients).toEqual(['1', 'Ann']);
    expect(attrition).toEqual([
      { step: 'start', criterion: 'All patients', removed: 0, patients: 6 },
      { step: 'all', criterion: 'Type 2 diabetes mellitus', removed: 1, patients: 5 },
      { step: 'all', criterion: 'Metformin', removed: 1, patients: 4 },
      { step: 'all', criterion: 'Hemoglobin A1c above 9%', removed: 1, patients: 3 },
      { step: 'none', criterion: 'Chronic kidney disease', removed: 1, patients: 2 },
    ]);
    expect(warnings).toEqual([]);
  });

  it.each([
    [{ concept: 'diabetes' }, '1 3 4 5 Ann'],
    [{ concept: 'type-2-diabetes-mellitus' }, '1 3 4 5 Ann'],
    [{ concept: 'E11' }, '1 3 4 5 Ann'],
    [{ concept: 6809 }, '1 3 5 Ann'],
    [{ concept: 'biguanides' }, '1 3 5 Ann'],
    [{ concept: 'diabetes', assertion: 'absent' }, '6'],
    [{ concept: 'CKD', assertion: ['present', 'associated_with_someone_else'] }, '1 3'],
    [{ concept: 'metformin', status: 'stopped' }, '4'],
    [{ concept: 'metformin', status: ['active', 'stopped'] }, '1 3 4 5 Ann'],
    [{ concept: 'metformin', minNotes: 2 }, '1'],
    [{ concept: 'metformin', minMentions: 3 }, ''],
    [{ concept: 'HbA1c', atLeast: 9, atMost: 9.8 }, '1 5'],
    [{ concept: 'HbA1c', above: 80, below: 90, unit: 'mmol/mol' }, '1 3 Ann'],
    [{ concept: 'HbA1c', below: 8, to: '2024-05-31' }, ''],
    [{ concept: 'HbA1c', from: '2024-02-05', to: '2024-03-01' }, '1 5'],
    [
      { any: [{ concept: 'CKD' }, { all: [{ concept: 'diabetes' }], none: [{ concept: 'metformin' }] }] },
      '3 4',
    ],
    [{ none: [{ none: [{ concept: 'CKD' }] }] }, '3'],
  ])('finds by %j', async (part, expected) => {
    expect((await having(part)).join(' ')).toBe(expected);
  });

  it.each([
    [
      { concept: 'diabetis' },
      /No concept in core .*"diabetis".* nearest are: .*Diabetes mellitus \(diabetes-mellitus\)/,
    ],
    [{ concept: 'zzzz' }, /Try another of its names/],
    [{ concept: 'MS' }, /several concepts: .*Multiple sclerosis/],
    [{ concept: 'asthma', vocabulary: 'snomed' }, /no vocabulary "snomed"/],
    [{ concept: 'asthma', above: 3 }, /Asthma is not a test/],
    [{ concept: 'asthma', status: 'active' }, /only drugs, treatments and tests have a status/],
    [{ concept: 'HbA1c', above: 9, below: 7 }, /No value .* can lie within/],
    [{ concept: 'HbA1c', above: 9, unit: 'kg' }, /cannot be converted to kg/],
    [{ concept: 'asthma', section: 'Plann' }, /no section named "Plann"/],
    [{ concept: 'asthma', from: '2024-02-01', to: '2024-01-01' }, /first day is after the last/],
    [{ concept: 'HbA1c', abve: 9 }, /at none\[0\]: "abve" is not known here/],
    [{ concept: 'HbA1c', above: '9' }, /at none\[0\]\.above: it must be a number/],
    [{ any: [{ concept: 'aspirin', status: 'taken' }] }, /at none\[0\]\.any\[0\]\.status.*one of: active, /],
    [{ any: [] }, /must have a criterion/],
    ['asthma', /it must be in braces/],
    [{ concept: 'asthma', within: { days: 3 } }, /exactly one of "after", "before" and "of"/],
  ])('refuses %j, which would exclude nobody', (part, message) => {
    expect(() => planOf(workspace, { none: [part] })).toThrow(message);
  });

  it('takes a name for the test, and not the drug, when it has bounds', () => {
    const { criteria } = planOf(workspace, {
      all: [{ concept: 'digoxin' }, { concept: 'digoxin', above: 2 }],
    });
    expect(criteria.map(({ concept }) => concept.kind)).toEqual(['drug', 'test']);
  });

  it('offers what was typed in full, and then what the notes mention most', () => {
    const offered = (words) => offeredConcepts(workspace, { ...SOURCE, words }).map(({ code }) => code);
    expect(offered('diab').slice(0, 2)).toEqual(['diabetes-mellitus', 'type-2-diabetes-mellitus']);
    expect(offered('kidney failure')[0]).toBe('renal-failure');
  });

  it('gives evidence that agrees with the cohort, for members and others', () => {
    const plan = planOf(workspace, DIABETES);
    const isMember = (patient) => evidenceOf(workspace, plan, { patient }).isMember;
    expect(['1', '3', '4', '5', '6', 'Ann'].filter(isMember)).toEqual(['1', 'Ann']);
    const where = ({ rows }) => rows.map(({ recordId, text }) => `${recordId} ${text}`);
    expect(
      evidenceOf(workspace, plan, { patient: '1' }).criteria.map((own) => [
        own.excludes,
        own.isMet,
        where(own.counted),
        where(own.notCounted),
      ]),
    ).toEqual([
      [false, true, ['1a T2DM'], []],
      [false, true, ['1c metformin', '1b Glucophage'], []],
      [false, true, ['1b HbA1c'], ['1c HbA1c']],
      [true, false, [], ['1a chronic kidney disease']],
    ]);
  });
});

describe('days between events', () => {
  let workspace;
  beforeAll(async () => {
    const bleed = 'He has a [[gastrointestinal bleed|problem]].';
    const dates = {
      same: '2024-02-10',
      day30: '2024-03-11',
      day31: '2024-03-12',
      before: '2024-02-01',
      undated: undefined,
    };
    workspace = await workspaceWith([
      ...[...Object.keys(dates), 'past'].map((own) => [
        `${own}-w`,
        own,
        '2024-02-10',
        'He takes [[warfarin|treatment]].',
      ]),
      ...Object.entries(dates).map(([own, date]) => [`${own}-b`, own, date, bleed]),
      ['past-b', 'past', '2024-02-20', 'PAST MEDICAL HISTORY: [[Gastrointestinal bleed|problem]] in 1998.'],
    ]);
  });
  const warfarin = { concept: 'warfarin' };

  it.each([
    [{ within: { days: 30, after: warfarin } }, 'day30 same'],
    [{ within: { days: 30, minDays: 1, after: warfarin } }, 'day30'],
    [{ within: { days: 30, before: warfarin } }, 'before same'],
    [{ within: { days: 9, of: warfarin } }, 'before same'],
    [{ within: { days: 30, after: warfarin }, historical: 'any' }, 'day30 past same'],
    [{ within: { days: 30, after: { ...warfarin, from: '2024-02-11' } } }, ''],
  ])('finds by %j, and counts the mention that has no date', async (more, expected) => {
    const { patients, criteria, warnings } = await cohortOf(workspace, {
      all: [{ concept: 'GI bleed', ...more }],
    });
    expect(patients.join(' ')).toBe(expected);
    expect(criteria[0].undatedLeftOut).toBe(1);
    expect(warnings).toEqual([expect.stringContaining('1 mention in notes with no date')]);
  });
});

it('leaves out, and counts, values that cannot be compared', async () => {
  const workspace = await workspaceWith([
    ['a', 'A', '2024-01-01', 'His [[ejection fraction|test]] is 30-35%.'],
    ['b', 'B', '2024-01-01', 'His [[ejection fraction|test]] is less than 50%.'],
  ]);
  const { patients, criteria, warnings } = await cohortOf(workspace, {
    all: [{ concept: 'LVEF', below: 40 }],
  });
  expect([patients, criteria[0].valuesLeftOut]).toEqual([['A'], 1]);
  expect(warnings).toEqual([expect.stringContaining('1 value that cannot be converted')]);
});

it('counts a note with no patient as a patient, apart from one who has its id', async () => {
  const workspace = await workspaceWith([
    ['7', undefined, undefined, 'He has [[gout|problem]].'],
    ['x', '7', undefined, 'He has [[asthma|problem]].'],
  ]);
  const found = await cohortOf(workspace, { all: [{ concept: 'gout' }], none: [{ concept: 'asthma' }] });
  expect(found).toMatchObject({
    patients: ['7'],
    notesAsPatients: 1,
    warnings: [expect.stringContaining('no patient id')],
  });
});

it('lets nobody pass a `none` on notes that were not read', async () => {
  const gout = 'He has [[gout|problem]].';
  const workspace = await workspaceWith([
    ['a', 'read', '2024-01-01', gout],
    ['b1', 'unread', '2024-01-01', gout],
    ['b2', 'unread', '2024-01-02', 'He has asthma.'],
    ['c1', 'spanish', '2024-01-01', gout],
    [
      'c2',
      'spanish',
      '2024-01-02',
      'El paciente acude a la consulta por [[asma|problem]] desde hace una semana, y no tiene fiebre ni dolor en el pecho. Se le indica que vuelva para una revisión con su médico.',
    ],
  ]);
  const [hasGout, asthma] = [{ concept: 'gout' }, { concept: 'asthma' }];
  const found = await cohortOf(workspace, { all: [hasGout], none: [asthma] });
  expect(found).toMatchObject({
    patients: ['read'],
    unreadNotes: 2,
    warnings: [expect.stringContaining('2 patients')],
  });
  expect(found.attrition.at(-1)).toMatchObject({ step: 'unread', removed: 2, patients: 1 });
  expect(await patientsOf(workspace, { all: [{ any: [{ none: [asthma] }] }] })).toEqual(['read']);
  // What was read is enough for these.
  expect(await patientsOf(workspace, { any: [hasGout, { none: [asthma] }] })).toHaveLength(3);
  expect(await patientsOf(workspace, { none: [{ none: [hasGout] }] })).toHaveLength(3);
  const evidence = evidenceOf(workspace, planOf(workspace, { none: [asthma] }), { patient: 'unread' });
  expect(evidence).toMatchObject({ isMember: false, unreadNotes: 1 });
});

it('says when a member has a scanned page that could not be read, if anything could exclude them', async () => {
  const workspace = newWorkspace();
  const blotted = pageOf('', { unread: [[0, 0, 800, 1000]] });
  fileNotes(workspace, 'notes', [
    annotatedScan('a', ['She has [[gout|problem]].'], { patient: 'A' }),
    scannedNote('b', [blotted], { patient: 'A', spans: [] }),
  ]);
  const all = [{ concept: 'gout' }];
  expect((await cohortOf(workspace, { all })).warnings).toEqual([]);
  expect(await cohortOf(workspace, { all, none: [{ concept: 'asthma' }] })).toMatchObject({
    patients: ['A'],
    warnings: [expect.stringContaining('a scanned page that could not be read')],
  });
});

it('follows a correction, a new version and an erasure at once', async () => {
  const workspace = await workspaceWith(
    ['A', 'B', 'C'].map((own) => [own, own, '2024-01-01', `${own} has [[gout|problem]].`]),
  );
  const gout = { all: [{ concept: 'gout' }] };
  expect(await patientsOf(workspace, gout)).toEqual(['A', 'B', 'C']);
  const [mention] = evidenceOf(workspace, planOf(workspace, gout), { patient: 'A' }).criteria[0].counted.rows;
  correctFact(
    workspace,
    noteOf(workspace, mention.documentId),
    { pieces: [[mention.start, mention.end]] },
    'assertion',
    'absent',
  );
  expect(await patientsOf(workspace, gout)).toEqual(['B', 'C']);
  await importNotes(workspace, [['B', 'B', '2024-01-01', 'B has no [[gout|problem]].']]);
  expect(await patientsOf(workspace, gout)).toEqual(['C']);
  erase(workspace, { kind: 'patient', name: 'C' });
  expect((await cohortOf(workspace, gout)).attrition.map(({ patients }) => patients)).toEqual([2, 0]);
});

it("finds concepts of an imported vocabulary, by its own names and codes and by the built-in one's", async () => {
  const workspace = await workspaceWith([
    ['a', 'A', '2024-01-01', 'She has [[dropsy|problem]].'],
    ['b', 'B', '2024-01-01', 'She has [[gout|problem]].'],
  ]);
  const terms = 'code,term,parent\nH1,Heart failure,\nH2,Dropsy,H1\nG1,Gout,\nZ1,Zeal,';
  const path = join(writeFiles({ 'own.csv': terms }), 'own.csv');
  await run(workspace, { kind: 'vocabulary-import', name: 'own', path });
  expect(await patientsOf(workspace, { all: [{ concept: 'G1' }] })).toEqual(['B']);
  expect(() => planOf(workspace, { none: [{ concept: 'zeal' }] })).toThrow('Link them to own too.');
  await run(workspace, { kind: 'link', corpus: 'notes', vocabularies: ['own'] });
  for (const concept of ['H1', 'heart failure', 'cardiac failure', 'I50'])
    expect(await patientsOf(workspace, { all: [{ concept }] })).toEqual(['A']);
  expect(() => planOf(workspace, { none: [{ concept: 'asthma' }] })).toThrow('Link them to core too.');
});

it("finds by a site's own name the mentions that were linked to the built-in concept", async () => {
  const workspace = await workspaceWith([
    ['a', 'A', '2024-01-01', 'She has [[HFrEF|problem]] and takes [[metformin|treatment]].'],
    ['b', 'B', '2024-01-01', 'She has a [[tired pump|problem]] and takes [[Glucophage|treatment]].'],
  ]);
  const path = join(
    writeFiles({ 'own.csv': 'code,term\nH,tired pump\nH,cardiac failure\nG,Glucophage' }),
    'own.csv',
  );
  await run(workspace, { kind: 'vocabulary-import', name: 'own', path });
  await run(workspace, { kind: 'link', corpus: 'notes', vocabularies: ['own', 'core'] });
  for (const concept of ['H', 'cardiac failure'])
    expect([concept, await patientsOf(workspace, { all: [{ concept }] })]).toEqual([concept, ['A', 'B']]);
  expect(await patientsOf(workspace, { all: [{ concept: 'G' }] })).toEqual(['B']);
});

it("finds entities that are linked to OMOP's standard concepts, by a source code too", async () => {
  const workspace = await workspaceWith([['a', 'A', '2024-01-01', 'She has a [[weak heart|problem]].']]);
  await run(workspace, { kind: 'vocabulary-import', name: 'omop', path: writeFiles(athenaFiles) });
  await run(workspace, { kind: 'link', corpus: 'notes', vocabularies: ['omop'] });
  for (const concept of [2, 222002, 'I50', 'I50.9', 'heart disease', 'heart failure', 'CHF'])
    expect([concept, await patientsOf(workspace, { all: [{ concept }] })]).toEqual([concept, ['A']]);
});
