// The ids of OMOP and FHIR stay the same, and never stand for two things.
import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { parse } from 'csv-parse/sync';
import { describe, expect, it } from 'vitest';
import { omopWriter } from '../../../electron/engine/formats/omop/format.ts';
import { readCrosswalk } from '../../../electron/engine/formats/output/crosswalk.ts';
import { keyFrom, StableIds } from '../../../electron/engine/formats/output/stable-ids.ts';
import { runCommand } from '../../support/command.js';
import { writeFiles } from '../../support/notes.js';
import { scratchFolder } from '../../support/shared.js';
import { notesFile } from '../../support/ward-notes.js';
import { newWorkspace, parseLines, run } from '../../support/workspace.js';

const NOTES = [
  ['a', '00731', 'She has [[gout]] and [[mumps]].'],
  ['b', 'K 9', 'He has [[croup]].'],
  ['c', undefined, 'They have [[scabies]].'],
];
const table = (content, name = 'ids.csv') => join(writeFiles({ [name]: content }), name);
const importing = (workspace, path, corpus = 'c') =>
  run(workspace, { kind: 'import', corpus, paths: [path] });

async function filled(notes = NOTES) {
  const workspace = newWorkspace();
  await importing(workspace, notesFile(notes));
  return workspace;
}

async function exporting(workspace, format, more) {
  const out = more?.out ?? scratchFolder();
  const { losses } = await run(workspace, { kind: 'export', corpus: 'c', format, out, ...more });
  const text = (name) => readFileSync(join(out, name), 'utf8');
  return {
    out,
    losses: losses.join('\n'),
    rows: (name) => parse(text(name), { columns: true }),
    resources: (type) => parseLines(text(`${type}.ndjson`)),
  };
}

const people = ({ rows }) =>
  Object.fromEntries(rows('PERSON.csv').map((row) => [row.person_source_value, row.person_id]));
const terms = ({ rows }) =>
  Object.fromEntries(
    rows('NOTE_NLP.csv').map((row) => [row.lexical_variant, [row.note_id, row.note_nlp_id]]),
  );

describe('OMOP', () => {
  it('gives the same ids whatever the filter, and after a corpus is imported again', async () => {
    const workspace = await filled();
    const part = await exporting(workspace, 'omop', { filter: { text: ['mumps', 'croup'] } });
    const whole = await exporting(workspace, 'omop');
    expect(terms(whole)).toMatchObject(terms(part));
    expect(new Set(Object.values(terms(whole)).map(([, id]) => id)).size).toBe(3);
    const variables = { CHARTMARK_WORKSPACE: workspace.access.path };
    expect(await runCommand(['corpus', 'delete', 'c', '--yes'], variables)).toMatchObject({ status: 0 });
    await importing(workspace, notesFile(NOTES.toReversed()));
    const again = await exporting(workspace, 'omop');
    expect([people(again), terms(again)]).toEqual([people(whole), terms(whole)]);
  });

  it('keeps a number with its person when another hospital turns out to have the same id', async () => {
    const message = (hospital) =>
      table(
        `MSH|^~\\&|LAB|${hospital}|||20250602||ORU^R01|${hospital}1|P|2.5\rPID|1||630^^^${hospital}^MR\rOBR|1||${hospital}7\rOBX|1|TX|||Seen at ${hospital}.\r`,
        'in.hl7',
      );
    const workspace = newWorkspace();
    await importing(workspace, message('WESTON'));
    expect(people(await exporting(workspace, 'omop'))).toEqual({ 630: '630' });
    await importing(workspace, message('ASHBY'));
    expect(people(await exporting(workspace, 'omop'))).toEqual({
      '630@WESTON': '630',
      '630@ASHBY': expect.stringMatching(/^2\d{9}$/),
    });
    const crosswalk = table('patient,person_id\n630,1\n630@ASHBY,2\n');
    const mapped = await exporting(workspace, 'omop', { crosswalk });
    expect(mapped.rows('NOTE.csv')).toMatchObject([{ person_id: '2', note_text: 'Seen at ASHBY.' }]);
  });

  it('gives out no number twice, though hashes fall on the same one', () => {
    const keys = Array.from({ length: 40_000 }, (_, at) => keyFrom(at));
    const [apart, ids] = [keys.map((key) => new StableIds().numberOf('person', key)), new StableIds()];
    expect(new Set(apart).size).toBeLessThan(keys.length);
    expect(new Set(keys.map((key) => ids.numberOf('person', key))).size).toBe(keys.length);
  });

  it('sets apart the notes that have no person, and clears those of an earlier export', async () => {
    const workspace = await filled();
    const { out, rows, losses } = await exporting(workspace, 'omop');
    expect(rows('unmatched/NOTE.csv')).toMatchObject([{ person_id: '', note_text: 'They have scabies.' }]);
    expect(rows('unmatched/NOTE_NLP.csv')).toMatchObject([{ lexical_variant: 'scabies' }]);
    expect(losses).toContain('1 document with no patient id');
    await exporting(workspace, 'omop', { out, filter: { patient: 'K 9' } });
    expect([rows('NOTE.csv').length, existsSync(join(out, 'unmatched/NOTE.csv'))]).toEqual([1, false]);
  });
});

describe('FHIR', () => {
  it('writes the Patient that each reference leads to, with the same ids each time', async () => {
    const workspace = await filled();
    const whole = await exporting(workspace, 'fhir');
    const patients = new Map(
      whole.resources('Patient').map((own) => [`Patient/${own.id}`, own.identifier[0].value]),
    );
    const conditions = whole.resources('Condition');
    expect(conditions.map(({ subject }) => patients.get(subject.reference))).toEqual([
      '00731',
      '00731',
      'K 9',
      undefined,
    ]);
    const out = join(scratchFolder(), 'one.ndjson');
    await run(workspace, { kind: 'export', corpus: 'c', format: 'fhir', out, filter: { text: 'croup' } });
    expect(parseLines(readFileSync(out, 'utf8'))).toEqual([whole.resources('Patient')[1], conditions[2]]);
  });

  it("refers to the site's own Patient, and does not write it", async () => {
    const crosswalk = table('mrn,fhir_id\n00731,Patient/e7.b\n');
    const { resources, losses, out } = await exporting(await filled(), 'fhir', { crosswalk });
    expect(resources('Condition')[0].subject.reference).toBe('Patient/e7.b');
    expect(resources('Patient')).toMatchObject([{ identifier: [{ value: 'K 9' }] }]);
    expect(losses).toContain('1 patient not in the crosswalk');
    expect(readdirSync(out)).toContain('Patient.ndjson');
  });
});

describe('a crosswalk', () => {
  it.each([
    'patient,person_id\n007,12\nB,13\n',
    '\uFEFFPeople of the site\r\n\r\nPERSON_ID;Year;Person source value\r\n12;1950; 007 \r\n13.0;1960;B\r\nNULL;1970;C\r\n(3 rows)\r\n',
    'hospital number\tPerson ID\n007\t12\nB\t13\nB\t13',
  ])('is read from %j', async (content) => {
    expect(Object.fromEntries(await readCrosswalk(table(content), omopWriter.crosswalk))).toEqual({
      '007': '12',
      B: '13',
    });
  });

  it.each([
    ['patient,person_id\nA,1\nA,2\n', /row 3.*another "person_id"/],
    ['patient,person_id\nA,1.2E+09\n', /row 2.*whole number/],
    ['patient;person_id\nA;12.000\n', /row 2.*whole number/],
    ['patient,person_id\nA,0\n', /row 2.*whole number/],
    ['patient,number\nA,1\n', /one named "person_id"/],
    ['patient,person_id\n', /lists no patient/],
  ])('is refused for %j', async (content, cause) => {
    await expect(readCrosswalk(table(content), omopWriter.crosswalk)).rejects.toThrow(cause);
  });

  it('is refused for a format that has no use for it', async () => {
    const more = { crosswalk: table('patient,person_id\nA,1\n'), out: join(scratchFolder(), 'o.csv') };
    await expect(exporting(await filled(), 'csv', more)).rejects.toMatchObject({ code: 'usage' });
  });
});
