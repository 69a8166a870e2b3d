import { join } from 'node:path';
import { afterAll, beforeAll, describe, expect, it } from 'vitest';
import { listCorpora } from '../../../electron/engine/store/corpora.ts';
import { doubtfulWordsIn, setChecked } from '../../../electron/engine/store/scans/doubtful-words.ts';
import { listEntities } from '../../../electron/engine/store/queries/entity-list.ts';
import { startEngine } from '../../support/processes.js';
import { annotatedScan, fileNotes, scannedNote } from '../../support/scanned-notes.js';
import { scratchFolder } from '../../support/shared.js';
import { newWorkspace, run } from '../../support/workspace.js';

const note = annotatedScan(
  'fax',
  [
    '{Denies} [[fever]]. Has [[asthma]], and worse [[{asthma}]] at night.',
    'Takes [[warfarin|drug]] [[{5} mg|dosage]].\nTakes [[aspirin|drug]] [[81 mg|dosage]].',
  ],
  { patient: '17' },
);
const flagged = (rows) =>
  rows.filter(({ doubtful }) => doubtful).map(({ start, end }) => note.text.slice(start, end));

describe('checking a scan', () => {
  let engine, layerId, backup;
  const filter = { doubtful: true };

  beforeAll(async () => {
    const workspace = newWorkspace();
    fileNotes(workspace, 'faxes', [note, annotatedScan('typed', ['Has [[gout]].'], { pages: undefined })]);
    layerId = listCorpora(workspace)[0].layers[0].id;
    backup = (await run(workspace, { kind: 'backup', out: scratchFolder() })).path;
    engine = startEngine();
    // The pages are read from a restored copy, and so have been through a backup.
    await engine.call('workspace.restore', {
      backup,
      path: join(scratchFolder(), 'restored'),
    });
  });
  afterAll(() => engine[Symbol.asyncDispose]());

  it('gives a page only through its own note, and logs that it was seen', async () => {
    expect((await engine.call('documents.get', { id: 1 })).scan).toEqual({ pages: 2 });
    expect((await engine.call('documents.get', { id: 2 })).scan).toBeUndefined();
    const { pages } = await engine.call('scans.ofNote', { documentId: 1 });
    const { pageId, start, end } = pages[1];
    const { image } = await engine.call('scans.page', { documentId: 1, pageId });
    expect(atob(image)).toBe(`image of ${note.text.slice(start, end)}`);
    await expect(engine.call('scans.page', { documentId: 2, pageId })).rejects.toThrow('no longer');
    expect((await engine.call('audit.list', {})).rows).toContainEqual(
      expect.objectContaining({
        action: 'viewed',
        what: 'A scanned page in faxes',
        record: 'fax',
        patient: '17',
      }),
    );
  });

  it('flags entities in every list, and can show them alone', async () => {
    const expected = ['fever', 'asthma', '5 mg'];
    expect(flagged(await engine.call('documents.spans', { documentId: 1, layerId }))).toEqual(expected);
    expect(flagged((await engine.call('entities.list', { layerId })).rows)).toEqual(expected);
    const { rows } = await engine.call('entities.timeline', { layerId, filter: { patient: '17' } });
    expect(flagged(rows[0].entities)).toEqual(expected);
    expect((await engine.call('entities.list', { layerId, filter })).rows.map(({ text }) => text)).toEqual(
      expected,
    );
    expect(await engine.call('entities.patients', { layerId, filter })).toMatchObject({
      rows: [{ entities: 3 }],
    });
    expect((await engine.call('entities.medications', { layerId, filter })).rows).toMatchObject([
      { drug: { text: 'warfarin' }, doubtfulParts: ['dosage'] },
      { drug: null },
    ]);
    const { start, end } = note.spans.find(({ label }) => label === 'drug');
    const relations = await engine.call('medications.relations', {
      layerId,
      documentId: 1,
      drug: [start, end],
    });
    expect(relations.filter(({ doubtful }) => doubtful).map(({ text }) => text)).toEqual(expected);
  });

  it('clears the flags of words that are marked as right, and can take that back', async () => {
    const { doubtfulWords } = await engine.call('scans.ofNote', { documentId: 1 });
    const check = ({ start }, isChecked) => engine.call('scans.check', { documentId: 1, start, isChecked });
    for (const word of doubtfulWords) await check(word, true);
    expect(flagged((await engine.call('entities.list', { layerId })).rows)).toEqual([]);
    expect((await engine.call('entities.facets', { layerId })).hasDoubtful).toBe(false);
    await check(doubtfulWords[0], false);
    expect(flagged((await engine.call('entities.list', { layerId, filter })).rows)).toEqual(['fever']);
    expect((await engine.call('entities.facets', { layerId })).hasDoubtful).toBe(true);
  });
});

describe('doubtful words', () => {
  it('stay checked in a later version that has the same page', () => {
    const workspace = newWorkspace();
    const page = 'Warfarin {5} mg, and {daily}';
    fileNotes(workspace, 'faxes', [scannedNote('a', [page, 'A {second} page'])]);
    for (const at of [0, 2]) setChecked(workspace, 1, doubtfulWordsIn(workspace, 1)[at].start, true);
    fileNotes(workspace, 'faxes', [scannedNote('a', ['A {cover} sheet', page, 'A {second} sheet'])]);
    expect(doubtfulWordsIn(workspace, 2).map(({ isChecked }) => isChecked)).toEqual([
      false,
      true,
      false,
      false,
    ]);
  });

  it('flag an entity in pieces only if they are in a piece', () => {
    const workspace = newWorkspace();
    const inPieces = (...fragments) => ({
      start: fragments[0][0],
      end: fragments[1][1],
      label: 'problem',
      fragments,
    });
    const spans = [inPieces([0, 4], [13, 17]), inPieces([5, 8], [13, 17])];
    fileNotes(workspace, 'faxes', [scannedNote('a', ['knee {hip} and pain'], { spans })]);
    const query = { layerId: listCorpora(workspace)[0].layers[0].id, order: 'position', offset: 0, limit: 9 };
    const listed = (filter) =>
      listEntities(workspace, { ...query, filter }).rows.map(({ text, doubtful }) => [text, doubtful]);
    expect(listed({})).toEqual([
      ['knee pain', undefined],
      ['hip pain', true],
    ]);
    expect(listed({ doubtful: true })).toEqual([['hip pain', true]]);
  });
});
