import { describe, expect, it } from 'vitest';
import { doubtfulPlacesIn } from '../../../electron/engine/store/scans/doubtful-words.ts';
import {
  dropUnusedPages,
  pageByKey,
  pageKeysOf,
  savePage,
} from '../../../electron/engine/store/scans/pages.ts';
import { erase } from '../../../electron/engine/workflows/deletion/deletion.ts';
import { fileNotes, pageOf, scannedNote } from '../../support/scanned-notes.js';
import { newWorkspace } from '../../support/workspace.js';

const cover = pageOf('Fax cover sheet');
const letter = pageOf('Takes warfarin {5} mg.', { unread: [[5, 600, 300, 80]] });
const other = pageOf('No {fever} today.');
const stored = (workspace) => [cover, letter, other].filter(({ key }) => pageByKey(workspace, key));

describe('scanned pages', () => {
  it('come back as they were saved, until they are dropped as unused', () => {
    const workspace = newWorkspace();
    for (const page of [letter, letter, other]) savePage(workspace, page);
    expect(pageByKey(workspace, letter.key)).toEqual(letter);
    fileNotes(workspace, 'faxes', [scannedNote('a', [letter])]);
    dropUnusedPages(workspace);
    expect(stored(workspace)).toEqual([letter]);
  });

  it('are filed with their note, with its doubtful words', () => {
    const workspace = newWorkspace();
    const note = scannedNote('a', [cover, letter]);
    fileNotes(workspace, 'faxes', [note]);
    expect(pageKeysOf(workspace, 1)).toEqual([cover.key, letter.key]);
    expect(doubtfulPlacesIn(workspace, 1).map((place) => note.text.slice(...place))).toEqual(['5']);
    expect(fileNotes(workspace, 'faxes', [note])).toEqual([{ outcome: 'unchanged', remarks: [] }]);
  });

  it('join a note that was stored without them, in the same import or a later one', () => {
    const workspace = newWorkspace();
    const [a, b] = [scannedNote('a', [letter]), scannedNote('b', [other])];
    const typed = (note) => ({ ...note, pages: undefined });
    fileNotes(workspace, 'faxes', [typed(a), typed(b), b]);
    expect(fileNotes(workspace, 'faxes', [a])).toEqual([
      { outcome: 'updated', remarks: ['It now has its scanned pages.'] },
    ]);
    expect([1, 2].map((id) => pageKeysOf(workspace, id))).toEqual([[letter.key], [other.key]]);
  });

  it('give way to a later scan with the same text', () => {
    const workspace = newWorkspace();
    fileNotes(workspace, 'faxes', [scannedNote('a', [letter])]);
    fileNotes(workspace, 'faxes', [scannedNote('a', [{ ...letter, key: 'again' }])]);
    expect(pageKeysOf(workspace, 1)).toEqual(['again']);
    expect(stored(workspace)).toEqual([]);
  });

  it.each([
    [{ kind: 'record', corpus: 'faxes', ids: ['a'] }],
    [{ kind: 'patient', name: '17' }],
    [{ kind: 'corpus', name: 'faxes' }],
  ])('are erased with %j, but for those that another note has', (target) => {
    const workspace = newWorkspace();
    fileNotes(workspace, 'faxes', [scannedNote('a', [cover, letter], { patient: '17' })]);
    fileNotes(workspace, 'more', [scannedNote('b', [cover], { patient: '18' })]);
    savePage(workspace, other);
    erase(workspace, target);
    expect(stored(workspace)).toEqual([cover]);
    expect(doubtfulPlacesIn(workspace, 1)).toEqual([]);
  });
});
