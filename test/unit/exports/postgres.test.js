// OMOP exports load into one database, one after another, under the CDM's keys.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { afterAll, beforeAll, beforeEach, expect, it } from 'vitest';
import { runCommand } from '../../support/command.js';
import { importAthena } from '../../support/coded-notes.js';
import { writeFiles } from '../../support/notes.js';
import { describeWithPostgres, startPostgres } from '../../support/postgres.js';
import { projectRoot, scratchFolder } from '../../support/shared.js';
import { notesFile } from '../../support/ward-notes.js';
import { newWorkspace, run } from '../../support/workspace.js';

const DDL = readFileSync(join(import.meta.dirname, 'omop-5.4.sql'), 'utf8');
const AS_DOCUMENTED = /```sql\n([^]*?)```/.exec(
  readFileSync(join(projectRoot, 'docs/loading.md'), 'utf8'),
)[1];
const PLAINLY = ['PERSON', 'NOTE', 'NOTE_NLP'].map(
  (table) => `\\copy ${table} FROM ${table}.csv CSV HEADER\n`,
);
const TERMS = `SELECT person_source_value AS patient, lexical_variant AS term,
    substr(note_text, "offset"::integer + 1, length(lexical_variant)) = lexical_variant AS placed
  FROM person JOIN note USING (person_id) JOIN note_nlp USING (note_id) ORDER BY 1, 2`;

describeWithPostgres('OMOP in PostgreSQL', () => {
  let database;
  beforeAll(async () => (database = await startPostgres()));
  beforeEach(() => void database.psql(DDL));
  afterAll(() => database?.stop());

  const terms = () =>
    database.rows(TERMS).map(({ patient, term, placed }) => `${patient}: ${placed ? term : 'misplaced'}`);
  async function load(workspace, request, script) {
    const out = scratchFolder();
    await run(workspace, { kind: 'export', format: 'omop', out, ...request });
    database.psql(script, out);
  }

  it('loads two corpora whose notes have the same ids, as they stand', async () => {
    const workspace = newWorkspace();
    const corpora = {
      east: [
        ['1', '00731', '- 🦴 [[Gout]], "worse", and\r\n[[rash]].'],
        ['x', '52', '=[[cough]]'],
      ],
      west: [
        ['1', 'K 9', 'She has [[mumps]].'],
        ['x', undefined, 'He has [[croup]].'],
      ],
    };
    for (const [corpus, notes] of Object.entries(corpora)) {
      await run(workspace, { kind: 'import', corpus, paths: [notesFile(notes)] });
      await load(workspace, { corpus }, PLAINLY.join(''));
    }
    expect(terms()).toEqual(['00731: Gout', '00731: rash', '52: cough', 'K 9: mumps']);
    expect(database.rows('SELECT note_text, note_source_value FROM note WHERE note_id = 1')).toEqual([
      { note_text: '- 🦴 Gout, "worse", and\r\nrash.', note_source_value: 'Ward round' },
    ]);
  });

  it('loads two runs of tag, which has no workspace, as two people', async () => {
    const rows = {
      a: 'r1,00731,2025-06-02,Treated for pneumonia.',
      b: 'r1,K 9,2025-06-02,Treated for asthma.',
    };
    for (const [name, row] of Object.entries(rows)) {
      const folder = writeFiles({ 'in.csv': `note_id,patient_id,note_date,note_text\n${row}\n` });
      const out = join(folder, name);
      const words = ['tag', join(folder, 'in.csv'), '--format', 'omop', '--out', out, '--threads', '1'];
      expect(await runCommand(words)).toMatchObject({ status: 0 });
      database.psql(PLAINLY.join(''), out);
    }
    expect(terms()).toEqual(['00731: pneumonia', 'K 9: asthma']);
  });

  it('loads exports that overlap, and a corrected note, with the script of the manual', async () => {
    const [workspace, folder] = [newWorkspace(), scratchFolder()];
    const importing = (...notes) =>
      run(workspace, { kind: 'import', corpus: 'c', paths: [notesFile(notes, 'notes.jsonl', folder)] });
    const kept = ['a', 'P-1', 'She has [[gout]] and [[mumps]].'];
    await importing(kept, ['b', 'P-1', 'She has [[croup]].']);
    await load(workspace, { corpus: 'c', filter: { text: 'mumps' } }, AS_DOCUMENTED);
    await load(workspace, { corpus: 'c' }, AS_DOCUMENTED);
    expect(terms()).toEqual(['P-1: croup', 'P-1: gout', 'P-1: mumps']);
    await importing(kept, ['b', 'P-2', 'Instead he has [[asthma]].']);
    await load(workspace, { corpus: 'c' }, AS_DOCUMENTED);
    expect(terms()).toEqual(['P-1: gout', 'P-1: mumps', 'P-2: asthma']);
    expect(database.rows('SELECT note_id FROM note')).toHaveLength(2);
  });

  it('loads concept ids and values, and replaces the terms of a mention whose concepts have changed', async () => {
    const workspace = newWorkspace();
    const notes = [['a', 'P-1', 'She has [[nausea and diarrhea]]. [[Creatinine|test]] <=1.2 mg/dL.']];
    await run(workspace, { kind: 'import', corpus: 'c', paths: [notesFile(notes)] });
    await load(workspace, { corpus: 'c' }, AS_DOCUMENTED);
    await importAthena(workspace);
    database.psql('INSERT INTO concept (concept_id) VALUES (14), (15), (30)');
    await load(workspace, { corpus: 'c' }, AS_DOCUMENTED);
    const found = database.rows(`SELECT note_nlp_concept_id AS id,
      substring(term_modifiers FROM '(?:^|;)value=([^;]*)') AS value FROM note_nlp ORDER BY 1`);
    expect(found).toEqual([
      { id: 14, value: null },
      { id: 15, value: null },
      { id: 30, value: '1.2' },
    ]);
  });

  it("joins the site's own people by its crosswalk, and adds none", async () => {
    database.psql(`INSERT INTO person (person_id, gender_concept_id, year_of_birth, race_concept_id,
      ethnicity_concept_id, person_source_value) VALUES (52, 0, 1961, 0, 0, 'ours')`);
    const workspace = newWorkspace();
    const notes = [
      ['a', '00731', 'She has [[gout]].'],
      ['b', '52', 'He has [[croup]].'],
    ];
    await run(workspace, { kind: 'import', corpus: 'c', paths: [notesFile(notes)] });
    const crosswalk = join(writeFiles({ 'ids.csv': 'mrn,person_id\n00731,52\n' }), 'ids.csv');
    await load(workspace, { corpus: 'c', crosswalk }, PLAINLY.join(''));
    expect(terms()).toEqual(['ours: gout']);
  });
});
