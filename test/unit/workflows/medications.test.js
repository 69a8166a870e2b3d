// A run's drugs and fields, from the store to the table, the exports and another workstation.
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { gzipSync } from 'node:zlib';
import { beforeEach, describe, expect, it } from 'vitest';
import { builtInRules } from '../../../electron/engine/clinical/built-in-rules.ts';
import { correctRelation } from '../../../electron/engine/store/annotation/relations.ts';
import { corpusId } from '../../../electron/engine/store/corpora.ts';
import { headingsOf } from '../../../electron/engine/store/documents.ts';
import { deleteRunsOf, ensureLayer } from '../../../electron/engine/store/layers.ts';
import { listEntities } from '../../../electron/engine/store/queries/entity-list.ts';
import { erase } from '../../../electron/engine/workflows/deletion/deletion.ts';
import { listMedications } from '../../../electron/engine/workflows/medications/entries.ts';
import { listRelations } from '../../../electron/engine/workflows/medications/relations.ts';
import { findModel } from '../../../electron/engine/workflows/models/catalogue.ts';
import { addSpans } from '../../../electron/engine/workflows/pipeline/stored-notes.ts';
import { runOf } from '../../../electron/engine/workflows/selection.ts';
import { markedOrders } from '../../support/facts/marked-orders.js';
import { scratchFolder } from '../../support/shared.js';
import { exported, newWorkspace, run } from '../../support/workspace.js';
import { folderWith } from '../formats/support.js';

const NOTE = markedOrders(
  'Medications:\n{sertraline|d} ({ZOLOFT|d}) {50 mg|dose} tablet\t{Take|d} it {daily|freq}.\n' +
    '{Medrol|d} {16 mg|dose} for {4 days|dur}, then {8 mg|dose} for {4 days|dur} for {gout|p}.\n\nShe has {low mood|p}.',
);
const PAGE = { offset: 0, limit: 100 };
const starter = findModel(null, 'starter').summary;
let workspace, documentId, layerId;

const placeOf = (words) => [NOTE.text.indexOf(words), NOTE.text.indexOf(words) + words.length];

async function withNote() {
  const own = newWorkspace();
  const notes = folderWith({ 'notes.jsonl': JSON.stringify({ id: 'a', patient: 'p1', text: NOTE.text }) });
  await run(own, { kind: 'import', corpus: 'ward', paths: [notes] });
  return own;
}

function addRun(name, { spans, fields }) {
  const layer = ensureLayer(workspace, { ...runOf(corpusId(workspace, 'ward'), starter), name });
  workspace.write(() => addSpans(workspace, layer, { id: documentId, text: NOTE.text }, spans, fields));
  return layer;
}

const rowsOf = (layer = layerId, filter = {}) =>
  listMedications(workspace, { layerId: layer, filter, ...PAGE }).rows;
const entryOf = (name, layer) => rowsOf(layer).find(({ text }) => text.startsWith(name));
const tie = (drug, field, kind, isRelated) =>
  correctRelation(workspace, { documentId, drug: placeOf(drug), field: placeOf(field), kind, isRelated });
const count = (table) => workspace.sql(`SELECT count(*) FROM ${table}`).pluck().get();
const medicationsIn = async (own) =>
  (await exported(own, { corpus: 'ward', model: 'starter' }))[0].medications;

beforeEach(async () => {
  workspace = await withNote();
  [{ id: documentId }] = headingsOf(workspace, corpusId(workspace, 'ward'));
  layerId = addRun('starter', NOTE);
});

describe('a run with drugs and fields', () => {
  it('lists no field among its entities', () => {
    const { rows } = listEntities(workspace, {
      layerId,
      filter: {},
      order: 'position',
      descending: false,
      ...PAGE,
    });
    expect(new Set(rows.map(({ label }) => label))).toEqual(new Set(['treatment', 'problem']));
  });

  it('gives each name its entry, and finds an entry by either name', () => {
    expect(rowsOf().map(({ text, drug }) => [text, drug?.text])).toEqual([
      ['sertraline', 'sertraline'],
      ['ZOLOFT', 'sertraline'],
      ['Take', undefined],
      ['Medrol', 'Medrol'],
    ]);
    expect(rowsOf(layerId, { text: 'zoloft' })).toMatchObject([
      { drug: { status: 'active', heading: 'Medications' }, fields: { dosage: '50 mg', frequency: 'daily' } },
    ]);
    expect(entryOf('Medrol').fields).toMatchObject({
      steps: '16 mg, 4 days; then 8 mg, 4 days',
      reason: 'gout',
    });
  });

  it('reaches another workstation whole', async () => {
    const [other, out] = [await withNote(), join(scratchFolder(), 'all.chartmark-results')];
    await run(workspace, { kind: 'results-export', corpus: 'ward', out });
    await run(other, { kind: 'results-merge', corpus: 'ward', paths: [out] });
    const medications = await medicationsIn(other);
    expect(medications.map(({ dosage }) => dosage.map(({ text }) => text))).toEqual([
      ['50 mg'],
      ['16 mg', '8 mg'],
    ]);
    expect(medications).toEqual(await medicationsIn(workspace));
  });

  it('is not merged from a file whose fields do not fit the note', async () => {
    const [{ textHash: hash }] = headingsOf(workspace, corpusId(workspace, 'ward'));
    const lines = [
      { kind: 'chartmark-results', version: 2, model: 'starter', modelMadeAt: starter.createdAt },
      { hash, spans: [], fields: [[0, 9999, 'dosage']] },
    ];
    const path = join(scratchFolder(), 'bad.chartmark-results');
    writeFileSync(path, gzipSync(lines.map((line) => JSON.stringify(line)).join('\n')));
    await expect(
      run(await withNote(), { kind: 'results-merge', corpus: 'ward', paths: [path] }),
    ).rejects.toThrow('do not fit');
  });

  it('takes its fields with it when it is deleted', () => {
    expect(count('medication_fields')).toBe(1);
    deleteRunsOf(workspace, 'starter');
    expect(count('medication_fields')).toBe(0);
  });
});

describe('a corrected tie', () => {
  const offered = (layer = layerId) =>
    listRelations(workspace, { layerId: layer, documentId, drug: placeOf('sertraline') });

  it('adds and removes a field, reaches the export, and can be taken back', async () => {
    expect(offered().filter(({ kind }) => kind === 'reason')).toMatchObject([
      { text: 'gout', isRelated: false },
      { text: 'low mood', isRelated: false },
    ]);
    tie('sertraline', 'low mood', 'reason', true);
    tie('ZOLOFT', 'daily', 'frequency', false);
    expect(entryOf('sertraline')).toMatchObject({
      fields: { frequency: '', reason: 'low mood' },
      tiedBy: 'person',
    });
    expect(entryOf('Medrol').tiedBy).toBeUndefined();
    expect((await medicationsIn(workspace))[0]).toMatchObject({
      frequency: [],
      reason: [{ text: 'low mood' }],
    });

    for (const { drug, field, kind } of offered().filter(({ isCorrected }) => isCorrected))
      correctRelation(workspace, { documentId, drug, field, kind, isRelated: null });
    expect(entryOf('sertraline').fields).toMatchObject({ frequency: 'daily', reason: '' });
    expect(entryOf('sertraline').tiedBy).toBeUndefined();
  });

  it('comes through JSON Lines to another workspace, and never replaces a correction made there', async () => {
    tie('sertraline', 'low mood', 'reason', true);
    tie('sertraline', 'daily', 'frequency', false);
    const [note] = await exported(workspace, { corpus: 'ward', model: 'starter' });
    const request = {
      kind: 'import',
      corpus: 'ward',
      paths: [folderWith({ 'a.jsonl': JSON.stringify(note) })],
    };
    const medicationsThere = async (other) => (await exported(other, { corpus: 'ward' }))[0].medications;
    for (const other of [newWorkspace(), await withNote()]) {
      await run(other, request);
      expect(await medicationsThere(other)).toEqual(note.medications);
      const [drug, field] = ['sertraline', 'daily'].map(placeOf);
      correctRelation(other, { documentId: 1, drug, field, kind: 'frequency', isRelated: true });
      expect(await run(other, request)).toMatchObject({ unchanged: 1, updated: 0 });
      expect((await medicationsThere(other))[0].frequency).toMatchObject([{ text: 'daily' }]);
    }
  });

  it('makes the steps again', () => {
    tie('Medrol', '8 mg', 'dosage', false);
    expect(entryOf('Medrol').fields).toMatchObject({ dosage: '16 mg', steps: '' });
  });

  it('outlasts rules and runs, and holds for a drug and a field that are marked otherwise', async () => {
    tie('sertraline', 'low mood', 'reason', true);
    tie('sertraline', '50 mg', 'dosage', false);
    await run(workspace, { kind: 'rules', rules: { ...builtInRules, cues: [] } });
    deleteRunsOf(workspace, 'starter');
    const span = (words, label) => ({ start: placeOf(words)[0], end: placeOf(words)[1], label });
    const later = addRun('later', {
      spans: [
        span('sertraline (ZOLOFT)', 'drug'),
        span('50 mg tablet', 'dosage'),
        span('daily', 'frequency'),
      ],
    });
    expect(entryOf('sertraline', later).fields).toMatchObject({
      dosage: '',
      frequency: 'daily',
      reason: 'low mood',
    });
    expect(offered(later).map(({ text, isRelated, isCorrected }) => [text, isRelated, isCorrected])).toEqual([
      ['50 mg tablet', false, true],
      ['daily', true, false],
      ['low mood', true, true],
    ]);
  });

  it('must lie in the note, and is erased with it', () => {
    expect(() =>
      correctRelation(workspace, {
        documentId,
        drug: [0, 5],
        field: [0, 9999],
        kind: 'dosage',
        isRelated: true,
      }),
    ).toThrow('within the note');
    tie('sertraline', 'daily', 'frequency', false);
    erase(workspace, { kind: 'patient', name: 'p1' });
    expect([count('given_ties'), count('medication_fields')]).toEqual([0, 0]);
  });
});
