import { describe, expect, test } from 'vitest';
import { listAuthorities } from '../../../electron/engine/store/patients/authorities.ts';
import { hashOf } from '../../../electron/engine/store/documents.ts';
import {
  findPatient,
  keysToRemember,
  namesOf,
  patientNumber,
} from '../../../electron/engine/store/patients/patient-identities.ts';
import { unlockWorkspace } from '../../../electron/engine/store/keys/unlock.ts';
import { keysToSeek } from '../../../electron/engine/text/patient-id.ts';
import { erase } from '../../../electron/engine/workflows/deletion/deletion.ts';
import { setSameAuthorities } from '../../../electron/engine/workflows/import/same-authorities.ts';
import {
  bring,
  bundle,
  cda,
  fhirNote,
  fhirPatient,
  hl7,
  lines,
  patientsIn,
  textFor,
} from '../../support/formats/patient-files.js';
import { databaseOfFormat } from '../../support/released-workspace.js';
import { scratchFolder } from '../../support/shared.js';
import { oru } from '../../support/versions.js';
import { exported, newWorkspace } from '../../support/workspace.js';
import { documentsOf, folderWith, readAll } from '../formats/support.js';

const SSN = 'root="2.16.840.1.113883.4.1"';
const MR = { coding: [{ code: 'MR' }] };
const row = (id, patient) => `note_id,mrn,text\n${id},${patient},"${textFor(id)}"\n`;
const messages = (identifiers) =>
  Object.fromEntries(Object.entries(identifiers).map(([id, own]) => [`${id}.hl7`, hl7(id, ...[own].flat())]));

const CASES = {
  'one authority keeps its short ids, in every format': [
    { ...messages({ a: '71^^^ASHBY^MR', b: '71', c: '071^^^Ashby^MR' }), 'd.csv': row('d', '71') },
    { a: '71', b: '71', c: '071', d: '71' },
  ],
  'two hospitals with one number, and a patient of both': [
    messages({
      a: '71^^^ASHBY^MR',
      b: '71^^^BRAY^MR',
      c: '5^^^BRAY^MR~71^^^ASHBY^MR',
      d: '5^^^BRAY^MR',
      e: '9^^^BRAY^MR',
    }),
    { a: '5', b: '71@BRAY', c: '5', d: '5', e: '9' },
  ],
  "a bare number that two people have is neither's": [
    { ...messages({ a: '71^^^ASHBY^MR', b: '71^^^BRAY^MR' }), 'c.csv': row('c', '71') },
    { a: '71@ASHBY', b: '71@BRAY', c: '71' },
  ],
  'the sender stands in for a missing authority': [
    messages({ a: ['71', 'ASHBY'], b: ['71', 'BRAY'], c: ['71^^^ASHBY^MR', 'HUB'] }),
    { a: '71@ASHBY', b: '71@BRAY', c: '71@ASHBY' },
  ],
  'an OID is one authority in HL7, CDA and FHIR': [
    {
      ...messages({ a: '71^^^ASHBY&2.999.7&ISO^MR', b: '71^^^ASHBY^MR' }),
      'c.xml': cda('c', 'root="2.999.7" extension="71"'),
      'd.ndjson': lines(fhirNote('d', { identifier: { system: 'urn:oid:2.999.7', value: '71' } })),
    },
    { a: '71', b: '71', c: '71', d: '71' },
  ],
  'two authorities with one short name': [
    messages({ a: '71^^^MRN&2.999.7&ISO^MR', b: '71^^^MRN&2.999.8&ISO^MR' }),
    { a: '71@2.999.7', b: '71@2.999.8' },
  ],
  'the record number comes before a social security number, which joins no two records': [
    {
      ...messages({ a: '900-55-0001^^^SSA^SS~71^^^ASHBY^PI', b: '900-55-0002~72', c: '900-55-0002^^^^SS' }),
      'd.xml': cda('d', `${SSN} extension="900-55-0001"`, 'root="2.999.7" extension="73"'),
    },
    { a: '71', b: '72', c: '72', d: '73' },
  ],
  'a policy, a filler or a number of another series joins nobody': [
    messages({
      a: 'F1^^^INSURER^MB~1^^^ASHBY^MR~000000^^^BRAY^MR~2^^^ASHBY^PI~T^^^HUB^PI',
      b: 'F1^^^INSURER^MB~2^^^ASHBY^MR~000000^^^BRAY^MR~T^^^HUB^PI',
    }),
    { a: '1', b: '2' },
  ],
  'masked and null ids are no ids': [
    {
      ...messages({
        a: '""',
        b: '***^^^ASHBY^MR',
        c: 'UNKNOWN^^^ASHBY^MR~71^^^BRAY^PI',
        d: '999-99-9999^^^SSA^SS',
      }),
      'e.xml': cda('e', `${SSN} nullFlavor="MSK"`, 'root="2.999.7" extension="72"'),
      'f.xml': cda('f', 'root="2.999.7" nullFlavor="UNK"', SSN, `${SSN} extension="XXX-XX-0001"`),
      'g.csv': row('g', 'Unknown'),
      'h.csv': row('h', '4.4E+11'),
    },
    { a: null, b: null, c: '71', d: null, e: '72', f: null, g: null, h: null },
  ],
  "a contained patient's id means nothing outside it": [
    {
      'a.ndjson': lines(
        fhirNote('a', '#p', fhirPatient('p', { value: '71' })),
        fhirNote(
          'b',
          '#p',
          fhirPatient(
            'p',
            { system: 'http://hl7.org/fhir/sid/us-ssn', value: '900550001' },
            { type: MR, value: '72' },
          ),
        ),
        fhirNote('c', '#p', fhirPatient('p')),
        fhirNote('d', '#gone'),
        fhirNote('e', 'Group/71'),
      ),
    },
    { a: '71', b: '72', c: null, d: null, e: null },
  ],
  'Patient/1 of two servers, or with two record numbers, is two people': [
    {
      'a.json': bundle(
        ['https://ashby.test/Patient/1', fhirPatient('1')],
        ['https://bray.test/Patient/1', fhirPatient('1')],
        ['https://ashby.test/DocumentReference/a', fhirNote('a', 'Patient/1')],
        fhirNote('b', 'https://bray.test/Patient/1/_history/2'),
      ),
      'c.json': bundle(fhirPatient('p', { system: 'ashby', value: '71' }), fhirNote('c', 'Patient/p')),
      'd.json': bundle(fhirPatient('p', { system: 'bray', value: '71' }), fhirNote('d', 'Patient/p')),
    },
    { a: '1@https://ashby.test', b: '1@https://bray.test', c: '71@ASHBY', d: '71@BRAY' },
  ],
  'a Patient is the same however it is referred to': [
    {
      'a.json': bundle(
        ['urn:uuid:5', fhirPatient('p', { system: 'https://ashby.test/mrn', value: '71' })],
        fhirNote('a', 'urn:uuid:5'),
      ),
      'b.ndjson': lines(fhirNote('b', 'Patient/p')),
      'c.ndjson': lines(fhirNote('c', 'Patient?identifier=https%3A%2F%2Fashby.test%2Fmrn|71')),
    },
    { a: '71', b: '71', c: '71' },
  ],
};

test.each(Object.entries(CASES))('%s, in any order', async (_, [files, expected]) => {
  const each = Object.entries(files).map(([name, content]) => ({ [name]: content }));
  for (const imports of [[files], each, each.toReversed()]) {
    const workspace = newWorkspace();
    for (const some of imports) await bring(workspace, some);
    expect(patientsIn(workspace)).toEqual(expected);
    expect(await bring(workspace, files)).toMatchObject({ imported: 0, updated: 0, warnings: [] });
  }
});

describe('when a second person comes with a number', () => {
  async function setUp() {
    const workspace = newWorkspace();
    await bring(workspace, messages({ a: '71^^^ASHBY^MR~900-55-0001^^^^SS' }), { corpus: 'first' });
    const number = patientNumber(workspace, '71');
    const { warnings } = await bring(workspace, messages({ b: '71^^^BRAY^MR' }));
    return { workspace, number, warnings };
  }

  test('the first is renamed in every corpus, and the import says so', async () => {
    const { workspace, number, warnings } = await setUp();
    expect(patientsIn(workspace, 'first')).toEqual({ a: '71@ASHBY' });
    expect(patientNumber(workspace, '71@ASHBY')).toBe(number);
    expect(namesOf(workspace, '71@ASHBY')).toContain('71');
    expect(warnings).toEqual([expect.stringContaining('2 patients'), expect.stringContaining('1 note')]);
  });

  test('an export is filtered by any of their ids, and not by the number alone', async () => {
    const { workspace } = await setUp();
    const of = (patient) => exported(workspace, { corpus: 'c', filter: { patient } });
    expect(await of('71@bray')).toMatchObject([{ id: 'b', patient: '71@BRAY' }]);
    await expect(of('71')).rejects.toThrow('More than one patient');
  });

  test('the number alone finds neither, even after one is erased', async () => {
    const { workspace } = await setUp();
    expect(findPatient(workspace, '71@bray')).toBe('71@BRAY');
    expect(findPatient(workspace, '900-55-0001')).toBe('71@ASHBY');
    expect(() => findPatient(workspace, '71')).toThrow('71@ASHBY, 71@BRAY');
    erase(workspace, { kind: 'patient', name: '71@ASHBY' });
    expect(workspace.sql('SELECT value FROM patient_ids').pluck().all()).toEqual(['71']);
    expect(() => findPatient(workspace, '71')).toThrow('71@BRAY');
    await bring(workspace, { 'c.csv': row('c', '71') });
    expect(patientsIn(workspace)).toEqual({ b: '71@BRAY', c: '71' });
  });
});

test("what is remembered of a person matches their notes, and no other hospital's", async () => {
  const workspace = newWorkspace();
  await bring(workspace, { ...messages({ a: '71^^^ASHBY^MR~5^^^HUB^PI' }), 'b.csv': row('b', '71') });
  const remembered = new Set(keysToRemember(workspace, '71'));
  const later = {
    ...messages({ c: '71^^^ASHBY^MR', d: '5^^^HUB^PI', e: '71^^^BRAY^MR' }),
    'f.csv': row('f', '71'),
    'g.csv': row('g', '5'),
  };
  const matching = documentsOf(await readAll(folderWith(later))).filter((note) =>
    keysToSeek(note).some((key) => remembered.has(key)),
  );
  expect(matching.map(({ id }) => id)).toEqual(['c', 'd', 'f']);
});

test('a report is withdrawn although its patient has come to be shown by another number', async () => {
  const workspace = newWorkspace();
  const report = { patient: '9', sender: 'BRAY' };
  await bring(workspace, { 'a.hl7': oru({ ...report, text: 'A cyst.' }) });
  await bring(workspace, messages({ b: '5^^^ASHBY^MR~9^^^BRAY^MR', c: '5^^^ASHBY^MR' }));
  expect(patientsIn(workspace)).toEqual({ K1: '5', b: '5', c: '5' });
  await bring(workspace, { 'x.hl7': oru({ ...report, status: 'X', at: '202301031200' }) });
  expect(patientsIn(workspace)).toEqual({ b: '5', c: '5' });
});

test('names that the user says are one authority give one patient, until that is undone', async () => {
  const workspace = newWorkspace();
  const inCda = (id, number) => ({ [`${id}.xml`]: cda(id, `root="2.999.7" extension="${number}"`) });
  await bring(workspace, {
    ...messages({ a: '71^^^ASHBY', b: '72^^^ASHBY', c: '72^^^BRAY', d: '73^^^ASHBY' }),
    ...inCda('e', 71),
  });
  expect(setSameAuthorities(workspace, [{ name: '2.999.7', sameAs: 'ashby' }])).toBe(2);
  await bring(workspace, inCda('f', 72));
  expect(patientsIn(workspace)).toEqual({
    a: '71',
    b: '72@ASHBY',
    c: '72@BRAY',
    d: '73',
    e: '71',
    f: '72@ASHBY',
  });
  expect(listAuthorities(workspace)[0]).toEqual({ name: '2.999.7', patients: 2, sameAs: 'ASHBY' });
  expect(keysToRemember(workspace, '73')).toContain('73@2.999.7');
  expect(() => setSameAuthorities(workspace, [{ name: 'COLE', sameAs: 'ASHBY' }])).toThrow('"COLE"');
  setSameAuthorities(workspace, [{ name: '2.999.7', sameAs: null }]);
  expect(patientsIn(workspace)).toMatchObject({ a: '71@ASHBY', e: '71@2.999.7', f: '72@2.999.7' });
});

test('people whom the last release merged are parted when their files come again', async () => {
  const folder = scratchFolder();
  const database = databaseOfFormat(folder, 5);
  database.exec("INSERT INTO corpora VALUES (1, 'c'), (2, 'copy')");
  const earlier = [
    [1, 'a', '71', '2023-01-02', 'Ultrasound'],
    [1, 'b', '71', '2023-01-02', 'Ultrasound'],
    [2, 'b', '71', '2023-01-02', 'Ultrasound'],
    [1, 'c', '2.16.840.1.113883.4.1', null, null],
    [1, 'd', 'p', null, null],
    [1, 'e', '80', null, null],
  ];
  for (const [corpus, id, patient, date, type] of earlier) {
    const { lastInsertRowid } = database
      .prepare(
        "INSERT INTO documents (corpus_id, given_id, record_id, patient, date, type, source, length, text_hash) VALUES (?, ?, ?, ?, ?, ?, 's', ?, ?)",
      )
      .run(corpus, id, id, patient, date, type, textFor(id).length, hashOf(textFor(id)));
    database.prepare('INSERT INTO texts VALUES (?, ?)').run(lastInsertRowid, textFor(id));
  }
  database.close();
  using workspace = unlockWorkspace(folder);
  expect(patientsIn(workspace)).toEqual({ a: '71', b: '71', c: null, d: 'p', e: '80' });
  const summary = await bring(workspace, {
    ...messages({ a: '71^^^ASHBY^MR', b: '71^^^BRAY^MR' }),
    'c.xml': cda('c', `${SSN} nullFlavor="MSK"`, 'root="2.999.7" extension="72"'),
    'd.ndjson': lines(fhirNote('d', '#p', fhirPatient('p', { value: '80' }))),
  });
  expect(summary).toMatchObject({ imported: 0, unchanged: 4 });
  expect(summary.warnings.at(-1)).toContain('5 notes imported earlier');
  expect(patientsIn(workspace)).toEqual({ a: '71@ASHBY', b: '71@BRAY', c: '72', d: '80', e: '80' });
  expect(patientsIn(workspace, 'copy')).toEqual({ b: '71@BRAY' });
  expect(workspace.sql('SELECT DISTINCT patient FROM identities ORDER BY 1').pluck().all()).toEqual([
    '71@ASHBY',
    '71@BRAY',
    '72',
    '80',
  ]);
});
