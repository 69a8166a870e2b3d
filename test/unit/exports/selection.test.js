// An export holds the notes that were asked for, and says how many those are.
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { beforeAll, expect, test } from 'vitest';
import { silentMonitor } from '../../../electron/engine/common/monitor.ts';
import { exportSize } from '../../../electron/engine/workflows/export/export-selection.ts';
import { runCommand } from '../../support/command.js';
import { filesHolding } from '../../support/disk.js';
import { writeFiles } from '../../support/notes.js';
import { scratchFolder } from '../../support/shared.js';
import { warfarinNotes } from '../../support/warfarin-notes.js';
import { exported, newWorkspace, run } from '../../support/workspace.js';

const workspace = newWorkspace();
const unannotated = writeFiles({ 'loose.txt': 'Nobody has read this note about warfarin.' });
beforeAll(() => run(workspace, { kind: 'import', corpus: 'c', paths: [warfarinNotes(), unannotated] }));

test.each([
  [{}, 7, 5],
  [{ filter: { text: 'warfarin', affirmed: true } }, 2, 2],
  [{ filter: { text: 'warfarin', affirmed: true }, allNotes: true }, 7, 5],
  [{ filter: { historical: true } }, 1, 1],
  [{ filter: { text: 'zebra' } }, 0, 0],
  [{ filter: { patient: 'E' } }, 1, 1],
  [{ filter: { patient: 'B', text: 'vomiting' } }, 1, 1],
  [{ filter: { patient: 'B', text: 'vomiting' }, allNotes: true }, 2, 1],
  [{ filter: { from: '2024-02-01' } }, 4, 4],
])('%j holds %i notes of %i patients, as it says before and after', async (asked, documents, patients) => {
  const request = { corpus: 'c', ...asked };
  const size = { documents, patients, outOf: { documents: 7, patients: 5 } };
  expect(await exportSize(workspace, request, silentMonitor)).toEqual(size);
  expect(await exported(workspace, request)).toHaveLength(documents);
  const out = join(scratchFolder(), 'out');
  expect(await run(workspace, { kind: 'export', format: 'conll', out, ...request })).toMatchObject(size);
});

test.each(['jsonl', 'omop', 'brat', 'conll', 'i2b2-2010', 'i2b2-2009'])(
  '%s has no word of a note in which nothing matched',
  async (format) => {
    const folder = scratchFolder();
    const filter = { statuses: ['stopped'] };
    await run(workspace, { kind: 'export', corpus: 'c', format, filter, out: join(folder, 'out') });
    expect(filesHolding(folder, 'vomiting')).not.toEqual([]);
    expect(['mother', 'Crohn', 'Nobody'].flatMap((word) => filesHolding(folder, word))).toEqual([]);
  },
);

test('the command says how many before and after, and refuses an empty condition', async () => {
  const out = join(scratchFolder(), 'out.jsonl');
  const exporting = (...words) =>
    runCommand(['export', '--corpus', 'c', '--format', 'jsonl', '--out', out, ...words], {
      CHARTMARK_WORKSPACE: workspace.access.path,
    });
  expect(await exporting('--patient', '')).toMatchObject({ status: 2 });
  const tried = await exporting('--text', 'vomiting', '--all-notes', '--dry-run');
  expect([tried.stdout, existsSync(out)]).toEqual(['This would export 5 patients and 7 notes.\n', false]);
  const { stdout, stderr } = await exporting('--text', 'vomiting');
  expect(stderr).toContain('Exporting 1 of 5 patients and 1 of 7 notes.');
  expect(stdout).toContain('Wrote 1 of 5 patients and 1 of 7 notes, with 1 span');
});
