import { describe, expect, it } from 'vitest';
import { jobRequest } from '../../../electron/contract/jobs.ts';
import { saveBundle } from '../../../electron/engine/store/bundles.ts';
import { ensureCorpus } from '../../../electron/engine/store/corpora.ts';
import { saveExperiment } from '../../../electron/engine/store/experiments/experiments.ts';
import { addJob, claimJob, finishJob } from '../../../electron/engine/store/jobs.ts';
import { ensureLayer } from '../../../electron/engine/store/layers.ts';
import { deleteNamed, deleteRun, erase } from '../../../electron/engine/workflows/deletion/deletion.ts';
import { designOf } from '../../../electron/engine/workflows/experiments/design.ts';
import { runCommand } from '../../support/command.js';
import { startEngine } from '../../support/processes.js';
import { newWorkspace } from '../../support/workspace.js';

const TUNED = 'starter-elmo-0123abcd';
const saved = { name: 'e', corpus: 'a', arms: [{ name: 'old', from: 'm', embedding: 'v', pretrain: ['b'] }] };

/** Only names matter here, so the bundles are empty. Layer 1 is the run of `m` on `a`. */
function withJob(request, status) {
  const workspace = newWorkspace();
  const createdAt = '2026-01-01T00:00:00.000Z';
  const empty = { meta: {}, arrays: {} };
  const [corpus] = ['a', 'b', 'c'].map((name) => ensureCorpus(workspace, name));
  for (const name of ['m', 'n']) saveBundle(workspace, 'model', name, { createdAt }, empty);
  for (const name of ['v', 'w', TUNED]) saveBundle(workspace, 'embedding', name, { createdAt }, empty);
  ensureLayer(workspace, { corpusId: corpus, kind: 'run', name: 'm', version: createdAt });
  saveExperiment(workspace, designOf(saved), { folds: [] });
  const id = addJob(workspace, 'The job', jobRequest.parse(request));
  if (status === 'running') claimJob(workspace, id, process.pid);
  else if (status !== 'queued') finishJob(workspace, id, { status, result: null, error: null });
  return { workspace, id };
}

/** Tries to delete each of them, and returns those that were refused. */
function refused(workspace, things) {
  const kinds = {
    e: 'experiment',
    v: 'embedding',
    w: 'embedding',
    [TUNED]: 'embedding',
    m: 'model',
    n: 'model',
  };
  return things.filter((name) => {
    try {
      if (name === 'run') deleteRun(workspace, 'a', 'm');
      else if (name in kinds) deleteNamed(workspace, kinds[name], name);
      else erase(workspace, { kind: 'corpus', name });
      return false;
    } catch (error) {
      if (error.code !== 'in-use') throw error;
      return true;
    }
  });
}

const NAMED = ['e', 'v', 'w', TUNED, 'm', 'n'];
const CORPORA = ['a', 'b', 'c'];
const out = 'out';
const train = { kind: 'train', name: 'new', corpus: 'a' };
const exporting = { kind: 'export', corpus: 'a', format: 'csv', out };
const plan = {
  name: 'other',
  corpus: 'a',
  embeddings: [{ name: 'made', method: 'elmo', tune: 'w', corpora: ['b'] }],
  sources: [{ name: 'source', corpus: 'c', from: 'm' }],
  grids: [{ name: 'grid', vary: { from: ['n', 'starter'] } }],
};

const CASES = [
  [{ kind: 'cohort-export', cohort: { corpus: 'a', model: 'm' }, format: 'csv', out }, ['m', 'a']],
  [{ kind: 'pages-export', corpus: 'a', documentId: 1, out }, ['a']],
  [{ kind: 'import', corpus: 'a', paths: ['notes'] }, ['a']],
  [{ kind: 'ingest', corpus: 'b', paths: ['notes'], models: ['m', 'n'] }, ['m', 'n', 'b']],
  [{ kind: 'embed-train', name: 'new', method: 'glove', corpora: ['a', 'c'] }, ['a', 'c']],
  [{ kind: 'embed-tune', name: 'new', elmo: 'w', corpora: ['b'] }, ['w', 'b']],
  [{ kind: 'vocabulary-import', name: 'new', path: 'file' }, []],
  [{ kind: 'embed-import', name: 'new', path: 'file' }, []],
  [{ kind: 'embed-export', name: 'v', out }, ['v']],
  [{ kind: 'model-import', name: 'new', path: 'file' }, []],
  [{ kind: 'model-export', model: 'n', out }, ['n']],
  [{ ...train, from: 'M' }, ['m', 'a']],
  [{ ...train, embedding: 'concat(v,w)', pretrain: ['b'], alongside: ['c'] }, ['v', 'w', 'a', 'b', 'c']],
  [train, [TUNED, 'a']],
  [{ ...train, recipe: 'stacked-crf' }, ['a']],
  [{ kind: 'extract', corpus: 'b', model: 'n' }, ['n', 'b']],
  [{ kind: 'evaluate', corpus: 'b', model: 'n' }, ['n', 'b']],
  [{ kind: 'tag', paths: ['notes'], model: 'n', out }, ['n']],
  [{ kind: 'rules' }, []],
  [{ kind: 'link', corpus: 'a', learn: ['c'] }, ['a', 'c']],
  [{ kind: 'experiment', plan }, ['w', TUNED, 'm', 'n', 'a', 'b', 'c']],
  [{ kind: 'experiment', plan: { name: 'e', corpus: 'a', seeds: 5 } }, ['e', 'v', 'm', 'a', 'b']],
  [{ kind: 'experiment-adopt', experiment: 'e', arm: 'old', name: 'new' }, ['e', 'v', 'm', 'a', 'b']],
  [{ kind: 'experiment-report', experiment: 'e', out }, ['e', 'a']],
  [exporting, ['a']],
  [{ ...exporting, model: 'm' }, ['m', 'a']],
  [{ ...exporting, layerId: 1 }, ['m', 'a']],
  [{ kind: 'results-export', corpus: 'a', model: 'm', out }, ['m', 'a']],
  [{ kind: 'results-merge', corpus: 'a', paths: ['file'] }, ['a']],
  [{ kind: 'backup', out }, []],
  [{ kind: 'check' }, []],
  [{ kind: 'audit-export', format: 'csv', out }, []],
];

it('has a case for every kind of job', () => {
  const kinds = jobRequest.options.map(({ shape }) => shape.kind.value);
  expect(new Set(CASES.map(([{ kind }]) => kind))).toEqual(new Set(kinds));
});

describe.each(CASES)('%j', (request, used) => {
  it('keeps what it uses while it is queued, and every run on its corpora', () => {
    const { workspace } = withJob(request, 'queued');
    expect(refused(workspace, ['run'])).toEqual(used.includes('a') ? ['run'] : []);
    expect(refused(workspace, [...NAMED, ...CORPORA])).toEqual(used);
  });

  it('keeps nothing once it has stopped', () => {
    const { workspace } = withJob(request, 'interrupted');
    expect(refused(workspace, ['run', ...NAMED, ...CORPORA])).toEqual([]);
  });
});

it('lets go of a source model once the job has ended', () => {
  const jobs = ['running', 'failed', 'cancelled', 'done'].map((status) =>
    withJob({ ...train, from: 'm' }, status),
  );
  expect(jobs.map(({ workspace }) => refused(workspace, ['m']))).toEqual([['m'], [], [], []]);
});

it('refuses the window and the command line alike', async () => {
  const { path } = withJob({ ...train, from: 'm' }, 'running').workspace.access;
  const refusal = 'The job "The job" is using it. Cancel that job, or wait for it.';
  await using engine = startEngine();
  await engine.call('workspace.open', { path });
  await expect(engine.call('models.delete', { name: 'm' })).rejects.toMatchObject({
    code: 'in-use',
    message: refusal,
  });
  expect(await runCommand(['model', 'delete', 'm', '--yes', '--workspace', path])).toMatchObject({
    status: 1,
    stderr: `Error: ${refusal}\n`,
  });
});
