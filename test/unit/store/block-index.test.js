// What is read from counts and block indexes must be what plain queries of the rows give, whatever has been written.
import { beforeAll, expect, test, vi } from 'vitest';
import { calls } from '../../../electron/contract/calls.ts';
import { assertions, statuses } from '../../../electron/contract/records.ts';
import { Random } from '../../../electron/engine/common/random.ts';
import { ensureLabel, mergeLabel } from '../../../electron/engine/store/annotation/labels.ts';
import { TooLarge } from '../../../electron/engine/store/block-index/block-index.ts';
import { spanIndex } from '../../../electron/engine/store/block-index/span-index.ts';
import { BLOCK_SIZE } from '../../../electron/engine/store/blocks.ts';
import { deleteCorpus, ensureCorpus, listCorpora } from '../../../electron/engine/store/corpora.ts';
import { addDocument, setSplit, textOf } from '../../../electron/engine/store/documents.ts';
import { unlockWorkspace } from '../../../electron/engine/store/keys/unlock.ts';
import { annotationsOf, ensureLayer } from '../../../electron/engine/store/layers.ts';
import { notesWithWording } from '../../../electron/engine/store/links/wording-notes.ts';
import { countConcepts } from '../../../electron/engine/store/queries/concept-counts.ts';
import { countEntities } from '../../../electron/engine/store/queries/entity-counts.ts';
import { listEntities } from '../../../electron/engine/store/queries/entity-list.ts';
import { facetsOf, onlyDrugs } from '../../../electron/engine/store/queries/facets.ts';
import { prepareIndexes } from '../../../electron/engine/store/queries/find-matches.ts';
import { listPatients } from '../../../electron/engine/store/queries/patients.ts';
import { listDocuments } from '../../../electron/engine/store/queries/search.ts';
import { countProblems } from '../../../electron/engine/store/safekeeping/derived.ts';
import { Workspace } from '../../../electron/engine/store/workspace.ts';
import { correctFact } from '../../../electron/engine/workflows/annotation/corrections.ts';
import { editAnnotations } from '../../../electron/engine/workflows/annotation/edit.ts';
import { addSpans } from '../../../electron/engine/workflows/pipeline/stored-notes.ts';
import { inventedNote } from '../../bench/scale/notes.js';
import { entityCondition } from '../../support/plain-filter.js';
import { databaseOfFormat } from '../../support/released-workspace.js';
import { scratchFolder } from '../../support/shared.js';
import { newWorkspace } from '../../support/workspace.js';

const random = new Random(8);
const pick = (items) => items[random.below(items.length)];
const sometimes = (value, oneIn = 3) => (random.below(oneIn) === 0 ? value : undefined);
const input = (call, query) => calls[call].input.parse(query);

const workspace = newWorkspace();
const rows = (sql, values = {}) => workspace.sql(sql).all(values);
const ids = [];
let run, annotations;
const HEADINGS = [
  null,
  'HOME MEDICATIONS:',
  'Home medications',
  'Discharge\nmedications',
  'Antécédents',
  'Plan',
];

/** Ids leap, so that a few notes make many blocks. The first block is large enough to need several slices and pages of words. */
beforeAll(() =>
  workspace.write(() => {
    const [corpusId, otherId] = ['c', 'other'].map((name) => ensureCorpus(workspace, name));
    run = ensureLayer(workspace, { corpusId, kind: 'run', name: 'm', version: '1' });
    annotations = ensureLayer(workspace, annotationsOf(corpusId));
    for (let number = 0; number < 130; number++) {
      if (number > 60 && number % 4 === 0)
        workspace.sql(`UPDATE sqlite_sequence SET seq = seq + ${BLOCK_SIZE} WHERE name = 'documents'`).run();
      const { spans, ...note } = inventedNote(number, 300);
      if (number % 9 === 0) note.date = note.type = note.patient = undefined;
      const place = {
        recordId: note.id,
        source: 's',
        split: pick([null, 'train', 'test']),
        textHash: note.id,
      };
      const id = addDocument(workspace, note, { ...place, corpusId: number % 20 === 7 ? otherId : corpusId });
      if (number % 20 === 7) continue;
      ids.push(id);
      const tied = spans.map((span) => ({
        ...span,
        isDrug: span.label === 'treatment' ? sometimes(true) : undefined,
        confidence: +span.confidence.toFixed(number % 2 ? 2 : 6),
      }));
      addSpans(workspace, run, { id, text: note.text }, number < 124 ? tied : []);
      if (number % 15 > 0) continue;
      for (const { label } of spans) ensureLabel(workspace, corpusId, label);
      const bare = spans.map(({ start, end, label }) => ({ start, end, label }));
      addSpans(workspace, annotations, { id, text: note.text }, bare);
    }
    // The rules would find too few kinds of status, time and heading in these notes.
    const vary = workspace.sql('UPDATE spans SET status = ?, historical = ?, heading = ? WHERE id = ?');
    for (const { id, label } of rows('SELECT id, label FROM spans'))
      vary.run(label === 'problem' ? null : pick(statuses), random.below(2), pick(HEADINGS), id);
    prepareIndexes(workspace, run);
  }),
);

function someFilter() {
  const mention =
    pick(rows('SELECT mention FROM spans WHERE document_id = @id', { id: pick(ids) }))?.mention ?? 'pain';
  const words = mention.split(' ');
  const start = random.below(mention.length);
  const someText = () =>
    pick([
      mention.toUpperCase(),
      words.slice(random.below(words.length)).join(' '),
      pick(words),
      `${mention.slice(0, start + 1)}*`,
      `*${mention.slice(start, start + 1 + random.below(14))}*`,
      pick(['a', 'a*', '*st pa*', 'st pa', '* pain', 'p*n', '*', '+']),
    ]);
  return {
    labels: sometimes([pick(['problem', 'drug']), pick(['test', 'route', 'none'])]),
    text: sometimes(pick([someText(), [someText(), someText(), 'pain']]), 2),
    statuses: sometimes([pick(statuses), pick(statuses)], 6),
    affirmed: sometimes(pick([true, false]), 5),
    historical: sometimes(pick([true, false]), 5),
    headings: sometimes(
      pick([['medications'], ['home med*', 'ANTECEDENTS'], ['discharge medications'], ['me']]),
      4,
    ),
    minConfidence: sometimes(pick([0.5, 0.9, 0.99, 0.61, 0.985, 1]), 3),
    assertions: sometimes([pick(assertions), pick(assertions)], 4),
    sections: sometimes([pick(['MEDICATIONS', 'family history'])], 8),
    notSections: sometimes(['Plan', 'medications'], 6),
    types: sometimes([pick(['progress NOTE', 'Consult', 'Autopsy'])], 5),
    from: sometimes(pick(['2018-01-01', '2024-06-01']), 5),
    to: sometimes('2022-06-30', 6),
    patient: sometimes('P3', 15),
  };
}

function expectPage(page, all, { offset, limit }, shown = (row) => row) {
  expect(page.rows.map(shown)).toEqual(all.slice(offset, offset + limit));
  if (!page.atLeast) return expect(page.total).toBe(all.length);
  expect(page.total).toBeGreaterThan(offset + limit);
  expect(page.total).toBeLessThanOrEqual(all.length);
}

const ORDERS = {
  position: 'document_id',
  text: 'mention',
  label: 'label',
  confidence: 'confidence',
  assertion: 'assertion',
  status: 'status',
};

async function expectEntities(layerId, filter) {
  const { sql, values } = entityCondition(layerId, filter);
  const paging = { offset: pick([0, 0, 3, 990]), limit: pick([1, 20, 60]) };
  for (const [order, column] of Object.entries(ORDERS)) {
    const descending = pick([false, true]);
    const columns = [column, 'document_id', 'start', 'id'].map((own) => `${own} ${descending ? 'DESC' : ''}`);
    const all = rows(`SELECT id FROM spans WHERE ${sql} ORDER BY ${columns}`, values).map(({ id }) => id);
    expectPage(
      listEntities(workspace, { layerId, filter, order, descending, ...paging }),
      all,
      paging,
      ({ id }) => id,
    );
  }
  expect(await countEntities(workspace, layerId, filter)).toEqual({
    ...rows(`SELECT count(*) AS total FROM spans WHERE ${sql}`, values)[0],
    labels: rows(
      `SELECT label, count(*) AS count FROM spans WHERE ${sql} GROUP BY 1 ORDER BY 2 DESC, 1`,
      values,
    ),
    mentions: rows(
      `SELECT mention AS text, label, count(*) AS count FROM spans WHERE ${sql} GROUP BY 1, 2 ORDER BY 3 DESC, 1, 2 LIMIT 15`,
      values,
    ),
  });
  const { rows: concepts } = await countConcepts(workspace, { layerId, filter, limit: 20 });
  expect(concepts.map(({ code, mentions, notes }) => ({ code, mentions, notes }))).toEqual(
    rows(
      `SELECT value ->> 1 AS code, count(*) AS mentions, count(DISTINCT document_id) AS notes
       FROM (SELECT * FROM spans WHERE ${sql}), json_each(concepts) GROUP BY 1 ORDER BY 2 DESC, 1 LIMIT 20`,
      values,
    ),
  );
  const patients = rows(
    `SELECT patient, count(*) AS notes, sum(entities) AS entities, min(date) AS first, max(date) AS last FROM documents
     JOIN (SELECT document_id, count(*) AS entities FROM spans WHERE ${sql} GROUP BY 1) ON document_id = id
     WHERE patient IS NOT NULL GROUP BY 1 ORDER BY 1`,
    values,
  );
  expectPage(listPatients(workspace, { layerId, filter, ...paging }), patients, paging, (row) => ({
    ...row,
    lastMention: undefined,
  }));
}

function expectRecords() {
  for (const [search, match] of [
    ['', '""'],
    ['cough', 'cough*'],
    ['FEV den bol', 'fev* den* bol*'],
    ['"chest pain" warf', '"chest pain" warf*'],
    ['E-00001', '""'],
  ]) {
    const query = input('documents.list', {
      corpus: 'c',
      search,
      split: sometimes('train', 2),
      offset: pick([0, 2, 70]),
      limit: 9,
    });
    const all = rows(
      `SELECT id FROM documents WHERE corpus_id = 1 AND (@split IS NULL OR split = @split)
       AND (instr(record_id, lower(@search)) OR id IN (SELECT rowid FROM text_search(@match))) ORDER BY id`,
      { split: query.split ?? null, search, match },
    );
    expectPage(listDocuments(workspace, query), all, query, ({ id }) => ({ id }));
  }
}

test('every filter, order and page', async () => {
  for (let count = 0; count < 48; count++) await expectEntities(count % 6 ? run : annotations, someFilter());
  const few = { layerId: run, filter: { notSections: ['plan'] }, offset: 2, limit: 5 };
  expect(listPatients(workspace, few)).toEqual({
    total: 8,
    atLeast: true,
    rows: listPatients(workspace, { ...few, limit: 500 }).rows.slice(0, 5),
  });
  for (let count = 0; count < 6; count++) expectRecords();
  const distinct = (column, from) =>
    rows(`SELECT DISTINCT ${column} AS own FROM ${from} AND own IS NOT NULL ORDER BY 1`).map(
      ({ own }) => own,
    );
  expect(facetsOf(workspace, run)).toEqual({
    sections: distinct('section', `spans WHERE layer_id = ${run}`),
    types: distinct('type', 'documents WHERE corpus_id = 1'),
    hasDates: true,
    hasPatients: true,
    headings: ['antécédents', 'discharge medications', 'home medications', 'plan'],
    statuses,
    hasHistorical: true,
    hasDrugs: true,
    hasDoubtful: false,
  });
});

test.each([
  { headings: ['home'] },
  { headings: ['plan', 'discharge'], text: ['pain', 'chest *'] },
  { headings: ['medications'], statuses: ['held'], historical: false, from: '2018-01-01' },
  { affirmed: true, text: '*a*' },
  { text: 'pain', orConcepts: ['core\tchest-pain', 'core\tfever', 'core\tcough'] },
  { text: 'fever', orConcepts: ['core\tchest-pain', 'core\tcough'], from: '2018-01-01', minConfidence: 0.61 },
  { concepts: ['core\tchest-pain', 'core\tfever', 'core\tcough'] },
  { text: ['*a* *', '*e*'], from: '2018-01-01' },
  { minConfidence: 0.93, headings: ['medications', 'plan'], text: '*o*' },
])('a filter that many pass: %j', async (filter) => {
  expect((await countEntities(workspace, run, filter)).total).toBeGreaterThan(20);
  await expectEntities(run, filter);
});

test('the notes with a very wording', () => {
  const all = rows(
    `SELECT mention, json_group_array(DISTINCT document_id) AS ids FROM spans WHERE layer_id = ${run} GROUP BY 1 ORDER BY count(*) DESC`,
  );
  const sorted = (numbers) => numbers.sort((a, b) => a - b);
  for (const { mention, ids: own } of [...all.slice(0, 10), ...all.slice(-10)])
    expect(sorted([...notesWithWording(workspace, run, mention)])).toEqual(sorted(JSON.parse(own)));
});

test('drugs are what a model took for drugs, and what has a label that stands for them', () => {
  const drugs = rows(
    `SELECT id, is_drug FROM spans WHERE layer_id = ${run} AND (is_drug OR label = 'drug') AND status = 'held'
     ORDER BY document_id, start, id`,
  );
  expect(new Set(drugs.map((row) => row.is_drug))).toEqual(new Set([0, 1]));
  // The first threshold asks nothing of a confidence, and the second lies inside a band.
  for (const minConfidence of [0, 0.001]) {
    const filter = onlyDrugs(workspace, run, { statuses: ['held'], minConfidence });
    const query = { ...input('entities.list', { layerId: run, limit: 500 }), filter };
    expectPage(
      listEntities(workspace, query),
      drugs.map(({ id }) => id),
      query,
      ({ id }) => id,
    );
  }
});

const wholeWord = { start: 0, end: 5, label: 'test' };

test.each([
  ['a new annotation', () => editAnnotations(workspace, ids[1], { add: [wholeWord], finished: true })],
  ['a reopened note', () => editAnnotations(workspace, ids[0], { finished: false })],
  ['merged labels', () => mergeLabel(workspace, 1, 'route', 'drug')],
  ['a new split', () => setSplit(workspace, ids[3], 'dev')],
  [
    'a corrected assertion',
    () => {
      const [{ start, end }] = rows(`SELECT start, end FROM spans WHERE document_id = ${ids[2]}`);
      const note = { id: ids[2], text: textOf(workspace, ids[2]) };
      correctFact(workspace, note, { pieces: [[start, end]] }, 'assertion', 'conditional');
    },
  ],
  ['deleted notes', () => workspace.sql("DELETE FROM documents WHERE patient IN ('P3', 'P4')").run()],
])('after %s', async (_, write) => {
  write();
  expect(countProblems(workspace)).toEqual([]);
  for (const layerId of [run, annotations]) await expectEntities(layerId, {});
  expectRecords();
});

test('changed notes are read from their rows, beside the index of the rest', async () => {
  prepareIndexes(workspace, run);
  using build = vi.spyOn(spanIndex, 'build');
  const some = `layer_id = ${run} AND document_id % 3 = 0`;
  workspace
    .sql(`UPDATE spans SET assertion = 'conditional', section = 'new' WHERE ${some} AND id % 4 = 0`)
    .run();
  workspace.sql(`DELETE FROM spans WHERE ${some} AND id % 4 = 1`).run();
  for (let count = 0; count < 8; count++) await expectEntities(run, someFilter());
  expect(facetsOf(workspace, run).sections).toContain('new');
  expect(build).not.toHaveBeenCalled();

  prepareIndexes(workspace, run);
  expect(rows(`SELECT 1 FROM changed_notes WHERE layer_id = ${run}`)).toEqual([]);
  workspace.sql("UPDATE spans SET section = NULL WHERE section = 'new'").run();
  expect(facetsOf(workspace, run).sections).not.toContain('new');
  prepareIndexes(workspace, run);
});

test('a block is indexed again once many of its notes have changed', async () => {
  const mark = workspace.sql('INSERT OR IGNORE INTO changed_notes VALUES (?, ?)');
  for (let id = 1; id < 100; id++) mark.run(run, id);
  using build = vi.spyOn(spanIndex, 'build');
  await expectEntities(run, { labels: ['test'] });
  expect(build).toHaveBeenCalledOnce();
});

test('a reader does not wait for a writer, and a full disk does not stop it', async () => {
  workspace.sql('DELETE FROM span_index').run();
  using writer = new Workspace(workspace.access);
  writer.sql('BEGIN IMMEDIATE').run();
  await expectEntities(annotations, {});
  writer.sql('ROLLBACK').run();

  workspace.sql('VACUUM').run();
  workspace.sql('PRAGMA max_page_count = 1').get();
  expect(listEntities(workspace, input('entities.list', { layerId: run, order: 'text' })).rows).toHaveLength(
    100,
  );
  workspace.sql('PRAGMA max_page_count = 1000000').get();
});

test('a block that is too large to index is read from its rows', async () => {
  const facets = facetsOf(workspace, run);
  workspace.sql('DELETE FROM span_index WHERE block = 0').run();
  using make = vi.spyOn(spanIndex, 'build').mockImplementation(() => {
    throw new TooLarge();
  });
  await expectEntities(run, { text: 'pain' });
  expect(facetsOf(workspace, run)).toEqual(facets);
  expect(make).toHaveBeenCalled();
});

test('indexes keep nothing of a deleted note', () => {
  const note = { id: 'Zebedee-1', text: 'Quokka bite', patient: 'Zebedee', type: 'Zoonosis' };
  const id = addDocument(workspace, note, {
    corpusId: 1,
    recordId: note.id,
    source: 's',
    split: null,
    textHash: 'z',
  });
  addSpans(workspace, run, { id, text: note.text }, [{ start: 0, end: 6, label: 'problem' }]);
  const kept = () => {
    prepareIndexes(workspace, run);
    const all = rows('SELECT bytes FROM note_index UNION ALL SELECT bytes FROM span_index');
    return ['quokka', 'zebedee-1', 'Zebedee', 'Zoonosis'].filter((word) =>
      all.some(({ bytes }) => bytes.includes(word)),
    );
  };
  expect(kept()).toHaveLength(4);
  workspace.sql("DELETE FROM documents WHERE patient = 'Zebedee'").run();
  expect(rows(`SELECT 1 FROM span_index WHERE owner = ${run} AND block = ${id} >> 11`)).toEqual([]);
  expect(kept()).toEqual([]);
});

test('a wrong count or index is found, and a deleted corpus leaves none', () => {
  workspace.sql('SAVEPOINT sound').run();
  workspace.sql('UPDATE note_counts SET documents = documents + 1 WHERE block = 3').run();
  workspace.sql('DELETE FROM cover_counts WHERE block = 3').run();
  workspace.sql("DELETE FROM span_index WHERE block = 0 AND part = 'by text 1'").run();
  expect(countProblems(workspace)).toHaveLength(3);
  workspace.sql('ROLLBACK').run();
  for (const name of ['c', 'other']) deleteCorpus(workspace, name);
  for (const table of ['note_counts', 'cover_counts', 'changed_notes', 'note_index', 'span_index'])
    expect(rows(`SELECT 1 FROM ${table}`)).toEqual([]);
});

test('a workspace from before block indexes is counted when it is migrated', async () => {
  const folder = scratchFolder();
  const old = databaseOfFormat(folder, 3);
  old.exec(`
    INSERT INTO corpora VALUES (1, 'c');
    INSERT INTO documents (id, corpus_id, given_id, record_id, split, source, length, text_hash)
      VALUES (1, 1, 'a', 'a', 'test', 's', 5, 'h'), (5000, 1, 'b', 'b', NULL, 's', 5, 'h');
    INSERT INTO texts SELECT id, 'Fever' FROM documents;
    INSERT INTO layers VALUES (1, 1, 'run', 'm', '1');
    INSERT INTO covered (layer_id, document_id) SELECT 1, id FROM documents;
    INSERT INTO spans (layer_id, document_id, start, end, label, mention) SELECT 1, id, 0, 5, 'problem', 'fever' FROM documents;`);
  old.close();
  using migrated = unlockWorkspace(folder);
  expect(listCorpora(migrated)).toMatchObject([
    { documents: 2, splits: { test: 1 }, layers: [{ documents: 2 }] },
  ]);
  expect((await countEntities(migrated, 1, { text: 'fev*' })).mentions).toEqual([
    { text: 'fever', label: 'problem', count: 2 },
  ]);
  expect(countProblems(migrated)).toEqual([]);
});

test('indexes of the layout from before statuses are not read', () => {
  const folder = scratchFolder();
  const old = databaseOfFormat(folder, 5);
  old.exec(`
    INSERT INTO corpora VALUES (1, 'c');
    INSERT INTO layers VALUES (1, 1, 'run', 'm', '1');
    INSERT INTO span_digests VALUES (1, 0, 'head', x'00');`);
  old.close();
  using migrated = unlockWorkspace(folder);
  expect(migrated.sql('SELECT 1 FROM span_index').all()).toEqual([]);
});
