import { join } from 'node:path';
import { strToU8, zipSync } from 'fflate';
import { expect, it } from 'vitest';
import { addJob, claimJob, finishJob } from '../../../electron/engine/store/jobs.ts';
import { beginVocabulary } from '../../../electron/engine/store/vocabularies/vocabularies.ts';
import { deleteNamed } from '../../../electron/engine/workflows/deletion/deletion.ts';
import { removeLeftovers } from '../../../electron/engine/workflows/safekeeping/leftovers.ts';
import { listVocabularies } from '../../../electron/engine/workflows/vocabularies/open.ts';
import { writeFiles } from '../../support/notes.js';
import {
  athenaFiles,
  CONCEPT_HEADER,
  lines,
  snomedFiles,
  tabbed,
  umlsFiles,
} from '../../support/formats/vocabulary-files.js';
import { attempt, newWorkspace, run } from '../../support/workspace.js';

const workspace = newWorkspace();
const request = (path) => ({ kind: 'vocabulary-import', name: 'v', path });
const remains = () =>
  workspace.column(
    "SELECT name FROM sqlite_schema WHERE name GLOB 'vocabulary_*' UNION SELECT id FROM vocabularies",
  );
const cut = (files, part, characters) => {
  const name = Object.keys(files).find((each) => each.includes(part));
  return { ...files, [name]: files[name].slice(0, -characters) };
};
const TERM = '[Term]\nid: X:1\nname: rust\n';

it.each([
  [cut(athenaFiles, 'CONCEPT.', 15), 'CONCEPT.csv cannot be imported. It is cut short'],
  [cut(athenaFiles, 'SYNONYM', 3), 'CONCEPT_SYNONYM.csv cannot be imported. It is cut short'],
  [cut(athenaFiles, 'ANCESTOR', 4), 'CONCEPT_ANCESTOR.csv cannot be imported. It is cut short'],
  [{ ...athenaFiles, 'CONCEPT_RELATIONSHIP.csv': '' }, 'It is empty'],
  [{ ...athenaFiles, 'CONCEPT.csv': 'id,text\n1,Seen.\n' }, "columns of OMOP's concept table"],
  [{ 'CONCEPT_SYNONYM.csv': athenaFiles['CONCEPT_SYNONYM.csv'] }, 'only a part of an Athena download'],
  [{ 'CONCEPT.csv': tabbed(CONCEPT_HEADER) }, 'has no concepts'],
  [cut(umlsFiles, 'MRREL', 2), 'MRREL.RRF cannot be imported. It is cut short'],
  [{ ...umlsFiles, 'META/MRFILES.RRF': 'MRSTY.RRF|Types|CUI|6|5|100|\n' }, 'it has 4 of the 5 rows'],
  [{ 'MRCONSO.RRF': 'Seen today.\nWell.\n' }, 'of another kind: line 1'],
  [{ 'MRSTY.RRF': umlsFiles['META/MRSTY.RRF'] }, 'only a part of UMLS'],
  [cut(snomedFiles('Snapshot'), 'Description', 6), 'It is cut short'],
  [{ 'Loinc.csv': '"LOINC_NUM","COMPONENT"\n"1-1","Rust"\n"2-2","Zorv' }, 'cut short'],
  [{ 'order.txt': `00001 A99     0 ${'Rust'.padEnd(60)} Rust\n00002 A990    1 Red ru` }, 'It is cut short'],
  [{ 'a.obo': `${TERM}synonym: "corro` }, 'It is cut short'],
  [{ 'a.obo': `${TERM}\n[Term]\nid: X:2\n` }, 'cut short'],
  [{ 'a.obo': '<html></html>\n' }, 'of another kind'],
  [{ 'a.csv': 'code,term\n1,Rust\n2,"Red ru' }, 'cut short'],
  [{ 'a.csv': 'code,term\n1,Rust\n2' }, 'It is cut short'],
  [{ 'a.csv': lines('code,term', '1.23457E+17,Rust') }, 'has rounded the code'],
  [{ 'a.csv': lines('id,patient,text', '1,7,Seen.') }, 'needs a row of column names'],
  [{ 'a.csv': lines('id,text', '1,Seen.') }, 'needs a row of column names'],
  [{ 'a.csv': lines('patient_id,name', '7,A. Patient') }, 'needs a row of column names'],
  [{ 'a.csv': Buffer.from([1, 2, 3, 4, 5, 6, 7, 8]) }, 'binary'],
  [{ 'a.zip': zipSync({ 'a.obo': strToU8(TERM) }).subarray(0, 60) }, 'unfinished ZIP'],
  [{ 'a.obo': TERM, ...umlsFiles }, 'several vocabularies'],
])('refusal %# gives its reason and leaves nothing', async (files, reason) => {
  const { error } = await attempt(workspace, request(writeFiles(files)));
  expect(error).toEqual({ code: 'bad-input', message: expect.stringContaining(reason) });
  expect(remains()).toEqual([]);
});

it('leaves nothing when it is cancelled', async () => {
  const stop = new AbortController();
  const onState = ({ progress }) => progress.stage.includes('hierarchy') && stop.abort();
  const { status } = await attempt(workspace, request(writeFiles(athenaFiles)), {
    signal: stop.signal,
    onState,
  });
  expect([status, remains()]).toEqual(['cancelled', []]);
});

it('hides an unfinished vocabulary, and removes it once its job has stopped', () => {
  const job = addJob(workspace, 'Import', request('files'));
  claimJob(workspace, job, process.pid);
  beginVocabulary(workspace, job);
  removeLeftovers(workspace);
  expect([listVocabularies(workspace).length, remains().length > 0]).toEqual([1, true]);
  finishJob(workspace, job, { status: 'interrupted', result: null, error: null });
  removeLeftovers(workspace);
  expect(remains()).toEqual([]);
});

it('keeps names apart, and deletes a vocabulary that no job is using', async () => {
  const path = join(writeFiles({ 'a.obo': TERM }), 'a.obo');
  await run(workspace, request(path));
  for (const name of ['V', 'Core'])
    await expect(run(workspace, { ...request(path), name })).rejects.toMatchObject({
      code: 'already-exists',
    });
  expect(() => deleteNamed(workspace, 'vocabulary', 'core')).toThrow('built in');
  expect(() => deleteNamed(workspace, 'vocabulary', 'w')).toThrow('Choose from: core, v.');
  const job = addJob(workspace, 'Link', { kind: 'link', corpus: 'c', learn: [], vocabularies: ['v'] });
  expect(() => deleteNamed(workspace, 'vocabulary', 'V')).toThrow('is using it');
  finishJob(workspace, job, { status: 'cancelled', result: null, error: null });
  deleteNamed(workspace, 'vocabulary', 'V');
  expect(remains()).toEqual([]);
});
