// What becomes of the first release's runs, corrections and rules in this version.
import { join } from 'node:path';
import { describe, expect, it, vi } from 'vitest';
import { runName } from '../../../electron/contract/records.ts';
import { fromBrackets } from '../../../electron/engine/clinical/brackets.ts';
import { underPresentRules } from '../../../electron/engine/service/present-rules.ts';
import { unlockWorkspace } from '../../../electron/engine/store/keys/unlock.ts';
import { ensureLayer } from '../../../electron/engine/store/layers.ts';
import { spanText } from '../../../electron/engine/text/document.ts';
import { deleteRun } from '../../../electron/engine/workflows/deletion/deletion.ts';
import { describeCorpora } from '../../../electron/engine/workflows/extraction/earlier-runs.ts';
import { entriesOf } from '../../../electron/engine/workflows/medications/entries.ts';
import { findModel } from '../../../electron/engine/workflows/models/catalogue.ts';
import { addSpans, countStale } from '../../../electron/engine/workflows/pipeline/stored-notes.ts';
import { runOf } from '../../../electron/engine/workflows/selection.ts';
import { shownLayer } from '../../../renderer/common/layers.ts';
import { runCommand } from '../../support/command.js';
import { writeFiles } from '../../support/notes.js';
import { startEngine } from '../../support/processes.js';
import { HEADS, MADE_AT, releasedWorkspace } from '../../support/released-workspace.js';
import { scratchFolder } from '../../support/shared.js';
import { exported, run } from '../../support/workspace.js';

const EARLIER = 'starter@2020-02-03';
const PHRASES = fromBrackets(
  'She takes [[aspirin|treatment]] for [[pain in the chest]]. Stop [[naproxen|treatment]].',
);
const { text } = HEADS;

/** As an extraction would, but with given spans. */
function addPresentRun(workspace, ids) {
  const layerId = ensureLayer(workspace, runOf(1, findModel(null, 'starter').summary));
  workspace.write(() => ids.forEach((id) => addSpans(workspace, layerId, { id, text }, PHRASES.spans)));
  return layerId;
}

const problemsIn = async (workspace, model, corpus = 'c') =>
  (await exported(workspace, { corpus, model })).map(
    ({ entities }) => `${entities[1].text}: ${entities[1].assertion}`,
  );
const warningsOf = async (workspace, model) =>
  (
    await run(workspace, {
      kind: 'export',
      corpus: 'c',
      model,
      format: 'csv',
      out: join(scratchFolder(), 'o'),
    })
  ).warnings;
const layersOf = (workspace, corpus = 0) => describeCorpora(workspace)[corpus].layers;

describe('an earlier run', () => {
  it('stands in for starter until that has run, and then only answers to its own name', async () => {
    using workspace = unlockWorkspace(releasedWorkspace());
    expect(layersOf(workspace)).toMatchObject([{ name: 'starter', earlier: MADE_AT, stale: 2 }]);
    expect(await problemsIn(workspace, 'starter')).toEqual(['pain: possible', 'pain: present']);
    addPresentRun(workspace, []);
    expect(await warningsOf(workspace, 'starter')).toEqual([
      expect.stringContaining('an earlier version of starter, made on 2020-02-03'),
    ]);

    addPresentRun(workspace, [1]);
    expect(await problemsIn(workspace, 'starter')).toEqual(['pain in the chest: possible']);
    expect((await warningsOf(workspace, 'starter'))[0]).toContain(`or choose ${EARLIER}`);
    addPresentRun(workspace, [2]);
    expect(await warningsOf(workspace, 'Starter')).toEqual([]);
    expect(await problemsIn(workspace, EARLIER)).toEqual(['pain: possible', 'pain: present']);
    await expect(problemsIn(workspace, 'starter@2019-01-01')).rejects.toThrow(`It has: starter, ${EARLIER}.`);

    deleteRun(workspace, 'c', EARLIER);
    expect(layersOf(workspace).map(runName)).toEqual(['starter']);
    expect(await problemsIn(workspace, 'starter')).toEqual([
      'pain in the chest: possible',
      'pain in the chest: present',
    ]);
  });

  it('is listed and deleted on the command line by its own name alone', async () => {
    const place = ['--workspace', releasedWorkspace()];
    const remove = (name) => runCommand(['run', 'delete', name, '--corpus', 'c', '--yes', ...place]);
    expect((await remove('starter')).stderr).toContain(`It has: ${EARLIER}.`);
    expect((await runCommand(['corpus', 'list', ...place])).stdout).toContain(
      `${EARLIER} (2, earlier version)`,
    );
    expect((await remove(EARLIER)).status).toBe(0);
    using workspace = unlockWorkspace(place[1]);
    expect(layersOf(workspace)).toEqual([]);
  });

  it('keeps its version in a results file, which merges into a run of its own', async () => {
    using sender = unlockWorkspace(releasedWorkspace());
    const out = join(scratchFolder(), 'shard');
    await run(sender, { kind: 'results-export', corpus: 'c', out });
    using gatherer = unlockWorkspace(releasedWorkspace());
    deleteRun(gatherer, 'c', EARLIER);
    const present = addPresentRun(gatherer, [1]);
    expect((await run(gatherer, { kind: 'results-merge', corpus: 'c', paths: [out] })).merged).toBe(2);
    expect(layersOf(gatherer).map((layer) => [runName(layer), layer.documents])).toEqual([
      ['starter', 1],
      [EARLIER, 2],
    ]);
    expect(shownLayer(layersOf(gatherer), null).id).toBe(present);
  });

  it('gets nothing from ingest, which reads the whole corpus with the present model and says so once', async () => {
    using workspace = unlockWorkspace(releasedWorkspace());
    const request = { kind: 'ingest', corpus: 'c', paths: [writeFiles({ 'new.txt': 'He has a cough.' })] };
    expect((await run(workspace, request)).warnings).toEqual([expect.stringContaining('reads every note')]);
    expect(layersOf(workspace).map(({ documents }) => documents)).toEqual([3, 2]);
    expect((await run(workspace, request)).warnings).toEqual([]);
  });

  it('goes on lending its problems to the medication run beside it', () => {
    using workspace = unlockWorkspace(releasedWorkspace());
    const layerId = ensureLayer(workspace, { corpusId: 1, kind: 'run', name: 'drugs', version: MADE_AT });
    workspace.write(() =>
      addSpans(workspace, layerId, { id: 2, text }, [{ ...HEADS.spans[0], label: 'drug' }]),
    );
    const reasons = () =>
      entriesOf(workspace, layerId, 2, text)[0].fields.map((span) => spanText(text, span));
    addPresentRun(workspace, [2]);
    expect(reasons()).toEqual(['pain']);
    deleteRun(workspace, 'c', EARLIER);
    expect(reasons()).toEqual(['pain in the chest']);
  });
});

describe('entities that were stored without a status', () => {
  it('get one before an export filters by it', async () => {
    using workspace = unlockWorkspace(releasedWorkspace());
    const notes = await exported(workspace, {
      corpus: 'c',
      model: 'starter',
      filter: { statuses: ['stopped'] },
    });
    expect(notes.flatMap(({ entities }) => entities.map((entity) => entity.text))).toEqual([
      'naproxen',
      'naproxen',
    ]);
  });

  it('get one before the window filters a small layer, and a large one is not filtered until then', async () => {
    const ask = (workspace, filter) =>
      underPresentRules(() => workspace, { list: () => countStale(workspace) }).list({ layerId: 1, filter });
    using small = unlockWorkspace(releasedWorkspace());
    expect(await ask(small, { affirmed: true })).toBe(0);
    using large = unlockWorkspace(releasedWorkspace(400));
    await expect(ask(large, { affirmed: true })).rejects.toThrow('yet to read 400 records');
    expect(ask(large, { text: 'pain', statuses: [] })).toBe(400);
  });

  it('get one in the reader at once, and from a job that the window starts unasked', async () => {
    await using engine = startEngine();
    await engine.call('workspace.open', { path: releasedWorkspace() });
    const words = { documentId: 2, layerId: 1 };
    const naproxen = async () => (await engine.call('documents.spans', words))[2];
    const { start, end, status } = await naproxen();
    expect(status).toBe('stopped');
    await vi.waitUntil(async () => (await engine.call('jobs.list'))[0]?.status === 'done', {
      timeout: 100_000,
    });
    expect(await engine.call('jobs.list')).toMatchObject([{ kind: 'rules', result: { documents: 2 } }]);

    await engine.call('corrections.status', { ...words, pieces: [[start, end]], status: 'held' });
    expect(await naproxen()).toMatchObject({ status: 'held', statusBy: 'person' });
    const { rows } = await engine.call('audit.list', {});
    expect(rows).toContainEqual(
      expect.objectContaining({ action: 'changed', what: expect.stringContaining('A status') }),
    );
  });
});
