// Importing the same bytes again into a workspace that the readers of format 8 filled.
import { readFileSync, writeFileSync } from 'node:fs';
import { join, sep } from 'node:path';
import { gunzipSync } from 'node:zlib';
import { afterAll, describe, expect, test } from 'vitest';
import { readAnnotations } from '../../../electron/engine/store/annotation/annotations.ts';
import { Workspace } from '../../../electron/engine/store/workspace.ts';
import { erase } from '../../../electron/engine/workflows/deletion/deletion.ts';
import { deletedRecords, liftDeletions } from '../../../electron/engine/workflows/deletion/lift-deletion.ts';
import { restoreVersion, versionNamed } from '../../../electron/engine/workflows/versions/choices.ts';
import { cda, CORPORA, DELETED, docx } from '../../fixtures/earlier-readings/files.js';
import { projectRoot, scratchFolder } from '../../support/shared.js';
import { filing } from '../../support/versions.js';

const opened = [];
afterAll(() => opened.forEach((workspace) => workspace.close()));
const migrated = new Map();

function upgraded(corpus, isMoved = false, fixture = 'workspace') {
  const path = scratchFolder();
  const file = join(path, 'workspace.db');
  const database = migrated.getOrInsertComputed(fixture, () => {
    writeFileSync(
      file,
      gunzipSync(readFileSync(join(projectRoot, `test/fixtures/earlier-readings/${fixture}.db.gz`))),
    );
    new Workspace({ path, key: null }).close();
    return readFileSync(file);
  });
  writeFileSync(file, database);
  const workspace = new Workspace({ path, key: null });
  opened.push(workspace);
  const own = filing(workspace, corpus);
  const place = workspace.sql('UPDATE documents SET source = replace(source, ?, ?)');
  if (!isMoved) workspace.write(() => place.run(`/${corpus}/`, own.folder + sep));
  const marked = ({ id, text }) =>
    readAnnotations(workspace, id).spans.map(({ start, end }) => text.slice(start, end));
  return {
    ...own,
    again: (...names) =>
      own.bring(
        Object.fromEntries(
          Object.entries(CORPORA[corpus]).filter(([name]) => names.length === 0 || names.includes(name)),
        ),
      ),
    marks: () => own.notes().flatMap(marked).sort(),
    stored: () =>
      workspace
        .column(
          'SELECT text FROM texts JOIN documents d ON d.id = document_id JOIN corpora c ON c.id = home_id WHERE name = ?',
          corpus,
        )
        .join('\n'),
    remove: (...ids) => erase(workspace, { kind: 'record', corpus, ids }),
  };
}

const EXPECTED = {
  results: [
    'Addendum: Also a bunion.',
    'Allergies: latex',
    'Findings: Definite gout in the toe.',
    'The spleen is normal.',
  ],
  continued: ['The gout is quiet. There is no ascites.\nA small bunion is seen.'],
  fhir: ['Has eczema.', 'Severe gout in the toe.'],
  cda: ['Severe gout in the toe.'],
  table: [expect.stringMatching(/^Severe gout in\sthe toe\.$/), 'Well.'],
  document: ['The gout in the toe is much better.'],
};

describe.each([false, true])('with the files moved: %s', (isMoved) => {
  test.each(Object.keys(EXPECTED))(
    '%s gets one new version of each note, with its annotations',
    async (corpus) => {
      const { again, texts, marks, undecided } = upgraded(corpus, isMoved);
      const before = marks();
      const { report, warnings } = await again();
      expect([texts(), marks(), undecided(), warnings]).toEqual([EXPECTED[corpus], before, 0, []]);
      expect(before).toContain('gout');
      expect(report).not.toMatch(
        /later version|cannot be told|newest again|again, so it counts|no longer gives/,
      );
      expect(await again()).toMatchObject({ imported: 0, updated: 0, warnings: [] });
      expect(texts()).toEqual(EXPECTED[corpus]);
    },
  );
});

test.each([
  ['fhir', 'first.ndjson'],
  ['cda', 'first.xml'],
  ['table', 'first.csv'],
])('in %s, the file of a replaced version does not bring it back', async (corpus, name) => {
  const { again, texts, undecided } = upgraded(corpus);
  const before = texts();
  await again(name);
  expect([texts(), undecided()]).toEqual([before, 0]);
});

test('a note that only gains a time of day stays as it is, and one with a new date gets it', async () => {
  for (const [corpus, id, time] of [
    ['results', 'A3', '08:30'],
    ['table', 'n2', '14:05'],
  ]) {
    const { again, notes } = upgraded(corpus);
    const note = () => notes().find(({ recordId }) => recordId === id);
    const before = note();
    await again();
    expect(note()).toEqual({ ...before, time });
  }
  const { again, notes } = upgraded('fhir');
  await again();
  expect(notes().map(({ date }) => date)).toEqual(['2019-02-03', '2019-02-03']);
});

test('the version that a person chose is still the one that counts', async () => {
  const { workspace, again, texts } = upgraded('results');
  restoreVersion(workspace, versionNamed(workspace, 'results', 'A1~replaced-1'));
  await again();
  expect(texts().filter((text) => /gout/.test(text))).toEqual(['Findings: Possible gout in the toe.']);
});

test('a true correction is not taken for a new reading', async () => {
  const { bring, texts } = upgraded('results');
  const [, , , , , report] = CORPORA.results['feed.hl7'].split(/(?=MSH)/);
  await bring({ 'feed.hl7': report.replace('1215', '1330').replace('normal', 'large') });
  expect(texts().filter((text) => /spleen/.test(text))).toEqual(['The spleen is large.']);
});

test('a hidden row that was read earlier is named, once', async () => {
  const { again, texts, marks, notes } = upgraded('sheet');
  const { report, warnings } = await again();
  expect([texts(), marks()]).toEqual([
    ['A hidden draft.', 'Has acne.', 'Has gout.', 'Seen and well.'],
    ['gout'],
  ]);
  expect(report.match(/no longer gives it/g)).toHaveLength(1);
  expect(warnings).toEqual([expect.stringContaining('no longer give: 1.')]);
  expect(notes()[0]).toMatchObject({ text: 'Seen and well.', time: expect.stringMatching(/^12:00/) });
  expect((await again()).warnings).toEqual([]);
});

describe('what was deleted stays deleted, though its text is now another', () => {
  test.each([
    ['results', 'A1~2', /bunion/],
    ['results', 'A1~replaced-1', /Possible gout/],
    ['results', 'D1', /latex/],
    ['fhir', 'c', /eczema|acne/],
    ['cda', 'second', /gout/],
    ['table', 'n1', /gout/],
    ['sheet', 'book/4', /acne/],
    ['document', 'letter', /gout/],
  ])('in %s, the note %s', async (corpus, id, words) => {
    const { again, remove, stored } = upgraded(corpus);
    remove(id);
    expect((await again()).skippedAsDeleted).toBeGreaterThan(0);
    expect(stored()).not.toMatch(words);
  });

  test('a patient, and the half of their message that had no patient is named', async () => {
    const { workspace, again, stored } = upgraded('continued');
    erase(workspace, {
      kind: 'patient',
      name: workspace.value('SELECT patient FROM documents WHERE given_id = ?', 'A1'),
    });
    const { skippedAsDeleted, report } = await again();
    expect([skippedAsDeleted, stored()]).toEqual([1, 'A small bunion is seen.']);
    expect(report).toContain('no longer gives it');
  });
});

describe.each(['before', 'after'])('a note that was deleted %s the upgrade', (when) => {
  function without(corpus, isMoved) {
    const own = upgraded(corpus, isMoved, when === 'before' ? 'with-deletions' : 'workspace');
    if (when === 'after') own.remove(DELETED[corpus]);
    return own;
  }

  test.each([
    ['referral', true, /psoriasis/, []],
    ['namesakes', false, /sprain/, ['Admitted with a flare of colitis.']],
    ['namesakes', true, /sprain/, ['Admitted with a flare of colitis.']],
    ['drafts', true, /lupus/, ['• Definite rosacea']],
    ['fragments', true, /vertigo/, ['Severe tinnitus.']],
  ])(
    'stays out of %s (files moved: %s), and the others are read again',
    async (corpus, isMoved, words, kept) => {
      const { again, stored, texts } = without(corpus, isMoved);
      for (let time = 0; time < 2; time++) expect((await again()).skippedAsDeleted).toBe(1);
      expect(stored()).not.toMatch(words);
      expect(texts()).toEqual(kept);
    },
  );

  test('lets in a later version of the note that was kept', async () => {
    const drafts = without('drafts', false);
    await drafts.bring({ 'draft.xml': cda('5', 3, 'Rosacea has cleared.', 't') });
    expect(drafts.texts()).toEqual(['Rosacea has cleared.']);
    const namesakes = without('namesakes', false);
    await namesakes.bring({ 'ward/summary.docx': docx('Went home well.') });
    expect(namesakes.texts()).toEqual(['Went home well.']);
  });

  test('keeps out a document of its name only until it is allowed again, and says so', async () => {
    const { workspace, bring, texts } = without('referral', true);
    await bring({ 'a/referral.txt': 'Has acne.' });
    const other = { 'b/referral.docx': docx('Has a wart.') };
    expect((await bring(other)).report).toContain('Skipped 1 note with the id of a deleted one.');
    liftDeletions(
      workspace,
      deletedRecords(workspace, ['referral']).map(({ id }) => id),
    );
    await bring(other);
    expect(texts()).toEqual(['Has a wart.', 'Has acne.']);
  });
});

test('a note that this release read, and that was then deleted, keeps out no other of its name', async () => {
  const { workspace, bring, texts } = filing();
  await bring({ 'a/memo.docx': docx('Has acne.') });
  erase(workspace, { kind: 'record', corpus: 'c', ids: ['memo'] });
  await bring({ 'b/memo.docx': docx('Has a wart.'), 'c/memo.docx': docx('Has acne.') });
  expect(texts()).toEqual(['Has a wart.']);
});
