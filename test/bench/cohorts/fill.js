// Fills a workspace with linked notes of 50 entities each. Two blocks go through the pipeline, and the second is then
// copied in bulk under other patients and dates, with its index, since the whole pipeline would take an hour.
import { Random } from '../../../electron/engine/common/random.ts';
import { coreVocabulary } from '../../../electron/engine/linking/vocabulary/core.ts';
import { BlockIndex } from '../../../electron/engine/store/block-index/block-index.ts';
import { spanIndex } from '../../../electron/engine/store/block-index/span-index.ts';
import { BLOCK_SIZE, idsOf } from '../../../electron/engine/store/blocks.ts';
import { ensureCorpus } from '../../../electron/engine/store/corpora.ts';
import { addDocument, hashOf } from '../../../electron/engine/store/documents.ts';
import { ensureLayer } from '../../../electron/engine/store/layers.ts';
import { prepareIndexes } from '../../../electron/engine/store/queries/find-matches.ts';
import { findModel } from '../../../electron/engine/workflows/models/catalogue.ts';
import { addSpans } from '../../../electron/engine/workflows/pipeline/stored-notes.ts';
import { runOf } from '../../../electron/engine/workflows/selection.ts';

export const CORPUS = 'notes';
const NOTES_FOR_A_PATIENT = 10;

/** The benchmark's concepts are among the commonest, which makes the most work. */
const KINDS = {
  problem: ['hypertension', 'type 2 diabetes', 'chest pain', 'CKD stage 3', 'CHF', 'fever'],
  drug: ['aspirin', 'lisinopril', 'metformin', 'atorvastatin', 'Glucophage'],
  test: ['creatinine', 'sodium', 'HbA1c', 'hemoglobin'],
};
const OUTLINE = [
  ['History of present illness', 6, ['Reports {problem} with {problem}.', 'Denies {problem} or {problem}.']],
  ['Past medical history', 4, ['{problem}, {problem}.']],
  ['Family history', 2, ['Mother had {problem}.']],
  ['Medications', 10, ['{drug} daily.']],
  ['Results', 8, ['{test} was {number}.']],
  ['Assessment and plan', 5, ['Possible {problem}. Start {drug}.', 'Stopped {drug} because of {problem}.']],
];

function inventedNote(random, names) {
  const note = { text: '', spans: [] };
  for (const [heading, sentences, patterns] of OUTLINE) {
    note.text += `\n${heading}:\n`;
    for (let count = 0; count < sentences; count++)
      for (const piece of `${patterns[random.below(patterns.length)]}\n`.split(/[{}]/)) {
        const start = note.text.length;
        // By Zipf's law.
        const name = names[piece]?.[Math.floor(4 * ((names[piece].length / 4 + 1) ** random.uniform() - 1))];
        note.text += name ?? (piece === 'number' ? (5 + 6 * random.uniform() ** 2).toFixed(1) : piece);
        const kind = piece === 'drug' ? { label: 'treatment', isDrug: true } : { label: piece };
        if (name)
          note.spans.push({
            start,
            end: note.text.length,
            ...kind,
            confidence: 1 - 0.7 * random.uniform() ** 5,
          });
      }
  }
  return note;
}

function addFirstBlocks(workspace, corpusId, layerId) {
  const random = new Random(17);
  const concepts = [...coreVocabulary().concepts.values()];
  const namesOf = (wanted) => concepts.filter(({ kind }) => kind === wanted).map(({ name }) => name);
  const names = Object.fromEntries(
    Object.entries(KINDS).map(([kind, first]) => [kind, [...first, ...namesOf(kind)]]),
  );
  for (let number = 1; number < 2 * BLOCK_SIZE; number++) {
    const { text, spans } = inventedNote(random, names);
    const place = {
      corpusId,
      recordId: `note-${number}`,
      source: 'notes.csv',
      split: null,
      textHash: hashOf(text),
    };
    const id = addDocument(
      workspace,
      { id: place.recordId, text, patient: `P${number % 400}`, date: '2020-01-01' },
      place,
    );
    addSpans(workspace, layerId, { id, text }, spans);
  }
}

/** Copies the second block's rows of a table. `changed` gives some columns other values. */
function copy(workspace, table, key, shift, changed = {}) {
  const columns = workspace
    .column('SELECT name FROM pragma_table_xinfo(?) WHERE hidden = 0', table)
    .filter((name) => name === key || name !== 'id');
  const values = columns.map((name) => (name === key ? `${key} + @shift` : (changed[name] ?? name)));
  const [first, last] = idsOf(1);
  const layer = columns.includes('layer_id') ? 'AND layer_id = 1' : '';
  workspace
    .sql(
      `INSERT INTO ${table} (${columns}) SELECT ${values} FROM ${table} WHERE ${key} BETWEEN ${first} AND ${last} ${layer}`,
    )
    .run({ shift: BigInt(shift) });
}

function withoutTriggers(workspace, names, work) {
  const triggers = names.map((name) => workspace.value('SELECT sql FROM sqlite_schema WHERE name = ?', name));
  for (const name of names) workspace.sql(`DROP TRIGGER ${name}`).run();
  work();
  for (const sql of triggers) workspace.sql(sql).run();
}

/** The number of notes is rounded up to whole blocks. The copies' words cannot be searched for. */
export function fill(workspace, notes) {
  const corpusId = ensureCorpus(workspace, CORPUS);
  const layerId = ensureLayer(workspace, runOf(corpusId, findModel(workspace, 'starter').summary));
  workspace.write(() => addFirstBlocks(workspace, corpusId, layerId));
  prepareIndexes(workspace, layerId);
  for (const setting of [
    'journal_mode = MEMORY',
    'synchronous = OFF',
    'foreign_keys = OFF',
    'cache_size = -400000',
  ])
    workspace.sql(`PRAGMA ${setting}`).run();
  const blocks = Math.ceil(notes / BLOCK_SIZE);
  const scattered = (factor, among) => `(id + @shift) * (id + @shift + ${factor}) % 1000003 % ${among}`;
  withoutTriggers(workspace, ['text_added', 'span_added'], () => {
    for (let block = 2; block < blocks; block++)
      workspace.write(() => {
        const shift = (block - 1) * BLOCK_SIZE;
        copy(workspace, 'documents', 'id', shift, {
          given_id: "'note-' || (id + @shift)",
          record_id: "'note-' || (id + @shift)",
          patient: `'P' || (${scattered(7919, Math.ceil(notes / NOTES_FOR_A_PATIENT))})`,
          date: `date('2015-01-01', (${scattered(104729, 3650)}) || ' days')`,
        });
        for (const table of ['texts', 'covered', 'spans']) copy(workspace, table, 'document_id', shift);
        workspace
          .sql('INSERT INTO span_index SELECT owner, ?, part, bytes FROM span_index WHERE block = 1')
          .run(block);
      });
  });
  prepareIndexes(workspace, layerId);
  if (!new BlockIndex(workspace, spanIndex, layerId, blocks - 1).isSound())
    throw new Error('A copied index differs from its rows.');
}
