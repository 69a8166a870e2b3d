// What a filter finds, what it refuses, and what it says that it has missed.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { beforeAll, expect, test } from 'vitest';
import { ensureLabel } from '../../../electron/engine/store/annotation/labels.ts';
import { missedNotes } from '../../../electron/engine/store/queries/missed-notes.ts';
import { listPatients } from '../../../electron/engine/store/queries/patients.ts';
import { filterOf, typedFor } from '../../../renderer/entities/typed-filter.ts';
import { runCommand } from '../../support/command.js';
import { scratchFolder } from '../../support/shared.js';
import { warfarinNotes } from '../../support/warfarin-notes.js';
import { exported, newWorkspace, parseLines, run } from '../../support/workspace.js';

const workspace = newWorkspace();
const layerId = 1;
beforeAll(() => run(workspace, { kind: 'import', corpus: 'c', paths: [warfarinNotes()] }));

const withEntities = (notes) => notes.filter(({ entities }) => entities.length > 0).map(({ id }) => id);
const exportWith = (filter, more) =>
  run(workspace, {
    kind: 'export',
    corpus: 'c',
    format: 'csv',
    out: join(scratchFolder(), 'o.csv'),
    filter,
    ...more,
  });

test.each([
  [{ text: 'MI' }, ['takes', 'allergic']],
  [{ text: 'MI', exactText: true }, ['takes']],
  [{ text: ['mi', 'Heart attack'] }, ['takes', 'allergic']],
  [{ text: 'vomit', exactText: true }, []],
  [{ text: 'vomit*' }, ['stops']],
  [{ text: 'warfarin', affirmed: true }, ['takes', 'took']],
  [{ statuses: ['stopped', 'allergy'] }, ['stops', 'allergic']],
  [{ labels: ['problem'], statuses: ['active'] }, []],
  [{ labels: ['PROBLEM'], historical: true }, ['allergic']],
  [{ text: ['mi', 'attack'], historical: false }, ['takes']],
  [{ headings: ['home medications'] }, ['takes']],
  [{ headings: ['med*'] }, ['takes', 'took']],
])('%j', async (filter, ids) => {
  expect(withEntities(await exported(workspace, { corpus: 'c', filter }))).toEqual(ids);
});

test.each([
  [{ labels: ['drug', 'problems'] }, 'There is no label named "problems". There are: drug, problem.'],
  [{ notSections: ['Famly history'] }, 'There is no section named "Famly history"'],
  [{ text: ['warfarin', '?'] }, '"?" has no word to look for'],
])('%j is refused', async (filter, message) => {
  await expect(exportWith(filter)).rejects.toThrow(message);
});

test("a corpus's label that nothing bears is no slip", async () => {
  workspace.write(() => ensureLabel(workspace, 1, 'device'));
  expect(await exportWith({ labels: ['device'] })).toMatchObject({ spans: 0, warnings: [] });
});

test.each([
  [{ text: 'mi' }, {}, []],
  [{ text: 'warfarin' }, {}, ['1 note holds the words, but not in any entity']],
  [{ types: ['clinic', 'Clinik'] }, {}, ['No note has the type "Clinik". There are: Clinic.']],
  [{ headings: ['home', 'hone'] }, {}, ['No entity is under a heading with the words "hone"']],
  [{ text: 'warfarin', to: '2024-02-02' }, { rows: 'patients' }, ['(--affirmed)']],
  [{ text: 'warfarin', to: '2024-02-02', affirmed: true }, { rows: 'patients' }, []],
])('the warnings of %j', async (filter, more, warnings) => {
  expect((await exportWith(filter, more)).warnings).toEqual(
    warnings.map((own) => expect.stringContaining(own)),
  );
});

test.each([
  [{ text: 'warfarin', statuses: ['held'] }, ['unmarked: WARFARIN']],
  [{ text: '*farin' }, ['unmarked: WARFARIN']],
  [{ text: 'on warf*' }, ['unmarked: on\nWARFARIN']],
  [{ text: 'crohn disease' }, ['unmarked: Crohn’s disease']],
  [{ text: ['mother', '5 mg'] }, ['takes: 5 mg', 'relative: mother']],
  [{ text: 'daily', patient: 'B' }, ['took: daily']],
  [{ text: 'daily', from: '2024-01-06' }, ['took: daily']],
  [{ text: 'pain chest' }, []],
  [{ text: ['*', 'mother'] }, []],
])('the notes that %j misses', async (filter, places) => {
  const { total, first } = await missedNotes(workspace, { layerId, filter });
  expect([total, first.map(({ recordId, text }) => `${recordId}: ${text}`)]).toEqual([places.length, places]);
});

test('a patient whose drug was stopped in a later note is marked so', () => {
  const filter = { text: 'warfarin', affirmed: true };
  const { rows } = listPatients(workspace, { layerId, filter, offset: 0, limit: 9 });
  expect(rows.map(({ patient, lastMention }) => [patient, lastMention])).toEqual([
    ['A', undefined],
    ['B', { text: 'warfarin', status: 'stopped' }],
  ]);
});

test("in the window's field, a comma parts texts unless it is in a number", () => {
  expect(filterOf({ text: ' MI,heart attack, 1,000 mg ,' }).text).toEqual(['MI', 'heart attack', '1,000 mg']);
  expect(filterOf({ text: typedFor('diabetes, type 2') }).text).toEqual(['diabetes type 2']);
  expect(filterOf({ text: ' , ' }).text).toBeUndefined();
});

test('the command line', async () => {
  const out = join(scratchFolder(), 'out.jsonl');
  const exporting = (flags) =>
    runCommand([...`export --corpus c --format jsonl ${flags} --out`.split(' '), out], {
      CHARTMARK_WORKSPACE: workspace.access.path,
    });
  const found = async (flags) => {
    expect(await exporting(flags)).toMatchObject({ status: 0 });
    return withEntities(parseLines(readFileSync(out, 'utf8')));
  };
  expect(await found('--text mi --text attack --text vomiting --not-historical')).toEqual(['takes', 'stops']);
  expect(await found('--status Active held --heading home --label Drug --affirmed')).toEqual(['takes']);
  for (const [flags, cause] of [
    ['--label drugs', 'There are: '],
    ['--status taken', 'not-taken'],
  ])
    expect(await exporting(flags)).toMatchObject({ status: 2, stderr: expect.stringContaining(cause) });
});
