// Choosing a concept once for a wording, or for one mention.
import { join } from 'node:path';
import { beforeEach, expect, it } from 'vitest';
import { silentMonitor } from '../../../electron/engine/common/monitor.ts';
import { listChoices } from '../../../electron/engine/store/links/wording-choices.ts';
import { erase, erasureOf } from '../../../electron/engine/workflows/deletion/deletion.ts';
import {
  chooseForWording,
  conceptOfMention,
  correctConcept,
  undoConcept,
  undoForWording,
} from '../../../electron/engine/workflows/linking/choices.ts';
import { queueOf, suggestConcepts, usesOf } from '../../../electron/engine/workflows/linking/queue.ts';
import { applyPresentRules, countStale } from '../../../electron/engine/workflows/pipeline/stored-notes.ts';
import { importAthena } from '../../support/coded-notes.js';
import { runCommand } from '../../support/command.js';
import { filesHolding } from '../../support/disk.js';
import { writeFiles } from '../../support/notes.js';
import { scratchFolder } from '../../support/shared.js';
import { notesFile } from '../../support/ward-notes.js';
import { exported, newWorkspace, parseLines, run } from '../../support/workspace.js';

const core = (code) => ({ vocabulary: 'core', code });
const WIBBLES = { wording: 'wibbles', kind: 'problem' };
const NOTES = [
  ['a', 'A', 'She has [[Wibbles]] and [[gout]]. The [[wibbles]] go on.'],
  ['b', 'B', 'He has [[wibbles]] and [[zonk toe]]. A [[wibbles|test]] was done, at [[5 mg|dosage]].'],
  ['c', 'C', 'Seen at the [[wibbles]] clinic. [[Sugar check|test]] 310 mg/dL.'],
];
let workspace, folder;
/** The first layer of a new workspace. */
const layerId = 1;

const importing = (notes, corpus = 'c') =>
  run(workspace, { kind: 'import', corpus, paths: [notesFile(notes, `${corpus}.jsonl`, folder)] });
const queued = async (filter = {}) =>
  (await queueOf(workspace, { layerId, filter, limit: 10 })).rows.map((row) => Object.values(row).join(' '));
const linksOf = async (words, request = {}) =>
  (await exported(workspace, { corpus: 'c', ...request })).flatMap(({ entities }) =>
    entities
      .filter(({ text }) => text.toLowerCase() === words)
      .map(({ concept, linkedBy }) => [concept?.code, linkedBy].filter(Boolean).join(' by ')),
  );
const command = async (...words) => {
  const { stdout, status } = await runCommand([...words, '--json', '--workspace', workspace.access.path]);
  return status === 0 ? JSON.parse(stdout) : JSON.parse(stdout).error.message;
};
const FIRST = { documentId: 1, pieces: [[8, 15]], label: 'problem' };

beforeEach(async () => {
  [workspace, folder] = [newWorkspace(), scratchFolder()];
  await importing(NOTES);
});

it('lists unlinked wordings by frequency and kind, with examples, and no dose', async () => {
  expect(await queued({ text: ['wibbles', 'zonk', 'mg', 'gout'] })).toEqual([
    'wibbles problem 4',
    'wibbles test 1',
    'zonk toe problem 1',
  ]);
  const { links, examples } = usesOf(workspace, layerId, WIBBLES);
  expect(links).toEqual([{ concepts: [], mentions: 4, isSure: false }]);
  expect(examples.map(({ recordId, text }) => `${recordId} ${text}`)).toEqual([
    'a Wibbles',
    'b wibbles',
    'c wibbles',
  ]);
});

it.each([
  ['diabeetus', 'problem', 'diabetes-mellitus'],
  ['wheezy bronchitic chest', 'problem', 'wheezing'],
  ['ms', 'problem', 'multiple-sclerosis'],
  ['metforman thing', 'treatment', 'metformin'],
])('offers a likely concept for %s', (wording, kind, code) =>
  expect(suggestConcepts(workspace, layerId, { wording, kind }).map((own) => own.code)).toContain(code),
);

it('holds for the wording and its kind in every corpus and in later notes, until it is undone', async () => {
  await importing([['x', 'X', 'Known [[WIBBLES]].']], 'other');
  chooseForWording(workspace, WIBBLES, core('tremor'));
  await importing([...NOTES, ['d', 'D', 'Now [[wibbles]] too.']]);
  const chosen = 'tremor by person';
  expect(await linksOf('wibbles')).toEqual([chosen, chosen, chosen, '', '', chosen]);
  expect(await linksOf('wibbles', { corpus: 'other' })).toEqual([chosen]);
  expect(await queued({ text: 'wibbles' })).toEqual(['wibbles test 1']);
  undoForWording(workspace, 'Wibbles');
  expect(new Set(await linksOf('wibbles'))).toEqual(new Set(['']));
  expect(() => undoForWording(workspace, 'wibbles')).toThrow('No concept has been chosen');
});

it('can say that a wording has no concept', async () => {
  chooseForWording(workspace, { wording: 'gout', kind: 'any' }, null);
  expect(await linksOf('gout')).toEqual(['person']);
  expect(await queued({ text: 'gout' })).toEqual([]);
});

it('reaches values and cohorts at once', async () => {
  const file = join(
    writeFiles({
      'c.json': JSON.stringify({
        corpus: 'c',
        model: 'annotations',
        all: [{ concept: 'glucose', above: 300 }],
      }),
    }),
    'c.json',
  );
  chooseForWording(workspace, { wording: 'sugar check', kind: 'test' }, null);
  expect((await command('cohort', 'run', file)).patients).toEqual([]);
  chooseForWording(workspace, { wording: 'sugar check', kind: 'test' }, core('glucose'));
  expect(countStale(workspace)).toBe(0);
  expect((await command('cohort', 'run', file)).patients).toEqual(['C']);
});

it('leaves only its own notes stale where they are many', async () => {
  await importing(
    Array.from({ length: 210 }, (_, at) => [`n${at}`, 'N', `Day ${at}: [[zonk toe]].`]),
    'many',
  );
  const { notes, staleLayers } = chooseForWording(
    workspace,
    { wording: 'zonk toe', kind: 'problem' },
    core('gout'),
  );
  expect([notes, staleLayers.length, countStale(workspace)]).toEqual([211, 2, 211]);
  expect(await queued({ text: 'zonk' })).toEqual([]);
  await applyPresentRules(workspace, layerId, silentMonitor);
  expect(await linksOf('zonk toe')).toEqual(['gout by person']);
});

it("puts one mention's correction first, and keeps it in the note's next version", async () => {
  correctConcept(workspace, FIRST, 'mention', core('vertigo'));
  chooseForWording(workspace, WIBBLES, core('tremor'));
  await importing([['a', 'A', `Amended. ${NOTES[0][2]}`], ...NOTES.slice(1)]);
  const ofNote = async () => (await linksOf('wibbles', { filter: { patient: 'A' } })).join();
  expect(await ofNote()).toBe('vertigo by person,tremor by person');
  const moved = { ...FIRST, documentId: 4, pieces: [[17, 24]] };
  expect(conceptOfMention(workspace, moved).source).toBe('mention');
  undoConcept(workspace, moved, 'mention');
  expect(conceptOfMention(workspace, moved)).toMatchObject({
    source: 'wording',
    concepts: [{ code: 'tremor' }],
  });
  undoConcept(workspace, moved, 'wording');
  expect(await ofNote()).toBe(',');
});

it('holds for the mention that it was made on, whatever stands beside that', () => {
  const atClinic = { documentId: 3, pieces: [[12, 19]], label: 'problem' };
  correctConcept(workspace, atClinic, 'wording', core('tremor'));
  expect([atClinic, FIRST].map((own) => conceptOfMention(workspace, own).concepts[0].code)).toEqual([
    'tremor',
    'tremor',
  ]);
});

it("becomes the counterpart in a layer's own vocabulary", async () => {
  chooseForWording(workspace, { wording: 'zonk toe', kind: 'problem' }, core('neck-pain'));
  await importAthena(workspace);
  await run(workspace, { kind: 'link', corpus: 'c', vocabularies: ['athena'] });
  expect(await linksOf('zonk toe')).toEqual(['6 by person']);
});

it('goes with the last note that has the wording, and leaves no trace of it', async () => {
  for (const wording of ['wibbles', 'zonk toe', 'only typed'])
    await command('concept', 'choose', wording, '--concept', 'gout');
  const target = { kind: 'patient', name: 'B' };
  expect(erasureOf(workspace, target).choices).toBe(1);
  erase(workspace, target);
  expect(
    listChoices(workspace)
      .map(({ wording }) => wording)
      .sort(),
  ).toEqual(['only typed', 'wibbles']);
  expect(filesHolding(workspace.access.path, 'zonk')).toEqual([]);
  erase(workspace, { kind: 'corpus', name: 'c' });
  expect(listChoices(workspace).map(({ wording }) => wording)).toEqual(['only typed']);
  expect(filesHolding(workspace.access.path, 'wibbles')).toEqual([]);
});

it('works from the command line, and holds for a new run and for tag', async () => {
  const { rows } = await command('concept', 'queue', '--corpus', 'c', '--limit', '1');
  expect(rows).toMatchObject([{ ...WIBBLES, mentions: 4, example: { id: 'a', text: 'Wibbles' } }]);
  expect(await command('concept', 'choose', 'gout')).toBe('Give either --concept or --none.');
  expect(await command('concept', 'choose', 'gout', '--concept', 'no such thing')).toMatch(
    /^No concept in core/,
  );
  expect(await command('concept', 'choose', 'Gout', '--concept', 'CHF')).toMatchObject({
    concept: core('heart-failure'),
    notes: 1,
  });
  expect(await command('concept', 'choices')).toMatchObject([
    { wording: 'gout', kind: 'any', who: expect.stringContaining('@') },
  ]);

  const file = join(writeFiles({ 'a.txt': 'She has gout.' }), 'a.txt');
  const tagged = await runCommand(['tag', file, '--threads', '1', '--workspace', workspace.access.path]);
  expect(parseLines(tagged.stdout)[0].entities).toMatchObject([
    { concept: { code: 'heart-failure' }, linkedBy: 'person' },
  ]);
  const correcting = ['concept', 'correct', 'a', '--corpus', 'c', '--start', '20'];
  expect(await command(...correcting, '--concept', 'asthma')).toMatchObject({ source: 'mention' });
  await run(workspace, { kind: 'extract', corpus: 'c', model: 'starter' });
  expect(await linksOf('gout', { model: 'starter' })).toEqual(['asthma by person']);
  expect(await command(...correcting, '--model', 'starter', '--undo')).toMatchObject({ source: 'wording' });
  await command('concept', 'undo', 'gout');
  expect(await linksOf('gout', { model: 'starter' })).toEqual(['gout by linker']);
});
