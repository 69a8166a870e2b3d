// What any version wrote must open, whole, in this one.
import { cpSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { silentMonitor } from '../../../electron/engine/common/monitor.ts';
import { readBackupLabel } from '../../../electron/engine/store/safekeeping/backup-file.ts';
import { automaticBackups } from '../../../electron/engine/store/safekeeping/backup-records.ts';
import { migrations } from '../../../electron/engine/store/schema/migrations.ts';
import { listDocuments } from '../../../electron/engine/store/queries/search.ts';
import { unlockWorkspace } from '../../../electron/engine/store/keys/unlock.ts';
import { listEmbeddings } from '../../../electron/engine/workflows/models/catalogue.ts';
import { checkWorkspace } from '../../../electron/engine/workflows/safekeeping/check.ts';
import { restore } from '../../../electron/engine/workflows/safekeeping/restore.ts';
import { FIXTURE_PASSPHRASE as passphrase } from '../../fixtures/passphrase.js';
import { runCommand } from '../../support/command.js';
import { inventedNotes, writeFiles } from '../../support/notes.js';
import { projectRoot, scratchFolder } from '../../support/shared.js';
import { exported, newWorkspace, parseLines, run } from '../../support/workspace.js';

const formats = migrations.map((_, index) => index + 1);
const FIRST_WITH_BACKUPS = 5;
const FIRST_WITH_SCANS = 9;
const fixture = (format, name = '') => join(projectRoot, `test/fixtures/format-${format}`, name);
const plain = (spans) => spans.map(({ start, end, label }) => ({ start, end, label }));
const byId = (notes) =>
  new Map(notes.map(({ id, text, entities, spans }) => [id, [text, plain(entities ?? spans)]]));
const found = (format) => byId(parseLines(readFileSync(fixture(format, 'found.jsonl'), 'utf8')));

function copyOf(format) {
  const path = scratchFolder();
  cpSync(fixture(format), path, { recursive: true });
  return path;
}

async function expectWhole(workspace, format) {
  expect(await checkWorkspace(workspace, silentMonitor)).toMatchObject({
    documents: format < FIRST_WITH_SCANS ? 12 : 13,
    bundles: 2,
    problems: [],
  });
  expect(byId(await exported(workspace, { corpus: 'c' }))).toEqual(byId(inventedNotes(12)));
  expect(byId(await exported(workspace, { corpus: 'c', model: 'm' }))).toEqual(found(format));
  expect(listDocuments(workspace, { corpus: 'c', search: 'aspirin', offset: 0, limit: 1 }).total).toBe(
    inventedNotes(12).filter(({ text }) => text.includes('aspirin')).length,
  );
  expect(listEmbeddings(workspace).map(({ name }) => name)).toContain('v');
}

test.each(formats)(
  'a workspace of format %i opens whole, after a backup if it is migrated',
  async (format) => {
    using workspace = unlockWorkspace(copyOf(format), passphrase);
    await expectWhole(workspace, format);
    const backups = automaticBackups(workspace);
    expect(backups.map((path) => readBackupLabel(path).format)).toEqual(
      format < migrations.length ? [format] : [],
    );
    if (format > 1 && format < FIRST_WITH_BACKUPS) return;
    const backup = format === 1 ? backups[0] : fixture(format, 'whole.chartmark-backup');
    using restored = await restore({ backup, path: scratchFolder(), passphrase }, silentMonitor);
    await expectWhole(restored, format);
  },
);

test.each(formats)('a model file written beside format %i finds what it found', async (format) => {
  const workspace = newWorkspace();
  const notes = writeFiles(Object.fromEntries(inventedNotes(12).map(({ id, text }) => [`${id}.txt`, text])));
  await run(workspace, { kind: 'model-import', name: 'm', path: fixture(format, 'm.chartmark') });
  await run(workspace, { kind: 'import', corpus: 'c', paths: [notes] });
  await run(workspace, { kind: 'extract', corpus: 'c', model: 'm' });
  expect(byId(await exported(workspace, { corpus: 'c', model: 'm' }))).toEqual(found(format));
  if (format < FIRST_WITH_BACKUPS) return;
  await run(workspace, { kind: 'import', corpus: 'd', paths: [notes] });
  await run(workspace, {
    kind: 'results-merge',
    corpus: 'd',
    paths: [fixture(format, 'm.chartmark-results')],
  });
  expect(byId(await exported(workspace, { corpus: 'd', model: 'm' }))).toEqual(found(format));
});

test.each(formats.filter((format) => format >= FIRST_WITH_SCANS))(
  'a workspace of format %i keeps its scan, vocabulary, cohort and review',
  async (format) => {
    const variables = { CHARTMARK_WORKSPACE: copyOf(format), CHARTMARK_PASSPHRASE: passphrase };
    const answer = async (line) =>
      JSON.parse((await runCommand([...line.split(' '), '--json'], variables)).stdout);
    expect((await answer('record scan fax --corpus fax')).pages).toHaveLength(1);
    expect(JSON.stringify(await answer('vocabulary search ward aspirin'))).toContain('"W1"');
    expect((await answer('cohort run pain')).patients).toEqual(['fax']);
    expect((await answer('review show pain')).sampled).toMatchObject({ patients: 1, included: 1 });
  },
);

test('a workspace is not migrated if the backup before it fails', () => {
  const path = writeFiles({ backups: 'A file in the way.' }, copyOf(1));
  expect(() => unlockWorkspace(path, passphrase)).toThrow('the backup that comes first failed');
  expect(readFileSync(join(path, 'workspace.db')).equals(readFileSync(fixture(1, 'workspace.db')))).toBe(
    true,
  );
});
