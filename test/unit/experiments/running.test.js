// Each test starts where the one before it ended.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { parse } from 'csv-parse/sync';
import { beforeAll, expect, it } from 'vitest';
import { offlineNodeFlags } from '../../../electron/contract/offline-node.ts';
import { deleteBundle, listBundles } from '../../../electron/engine/store/bundles.ts';
import { getExperiment, listExperiments } from '../../../electron/engine/store/experiments/experiments.ts';
import { listRuns } from '../../../electron/engine/store/experiments/runs.ts';
import { listModels } from '../../../electron/engine/workflows/models/catalogue.ts';
import { deleteNamed, erase } from '../../../electron/engine/workflows/deletion/deletion.ts';
import { experimentResults } from '../../../electron/engine/workflows/experiments/results.ts';
import { runCommand } from '../../support/command.js';
import { inventedNotes, writeFiles } from '../../support/notes.js';
import { projectRoot, scratchFolder } from '../../support/shared.js';
import { newWorkspace, run } from '../../support/workspace.js';
import { bring, defaults, givePatients, vectors } from './support.js';

const workspace = newWorkspace();
const variables = { CHARTMARK_WORKSPACE: workspace.access.path };
const AWKWARD = '=weak <b> & 100%_';
const plan = {
  ...{ name: 'whole', corpus: 'c', seeds: 2, defaults: { ...defaults, embedding: 'v' } },
  embeddings: [vectors('v', 'other')],
  sources: [{ name: 's', corpus: 'other' }],
  arms: [
    { name: AWKWARD, notes: 1 },
    { name: 'plain', settings: { epochs: 2 } },
    { name: 'transfer', from: 's' },
  ],
  ladder: [AWKWARD, 'plain', 'transfer'],
  tables: [
    {
      title: 'Paper',
      columns: ['Few', 'Many'],
      rows: [
        { title: 'Fresh', arms: [AWKWARD, 'plain'] },
        { title: 'From s', arms: [null, 'transfer'] },
      ],
    },
  ],
};
const planFile = (given) => join(writeFiles({ 'plan.json': JSON.stringify(given) }), 'plan.json');
const testNotes = inventedNotes(8, 3);
const scoresOf = (name) =>
  experimentResults(workspace, name).arms.map(({ scores, difference }) => ({
    ...scores,
    difference,
    trainingSeconds: 0,
    taggingTokensPerSecond: 0,
  }));

async function command(...words) {
  const { status, stdout, stderr } = await runCommand([...words, '--json', '--threads', '2'], variables);
  return { status, stderr, ...JSON.parse(stdout) };
}

beforeAll(async () => {
  await bring(workspace, 'c', inventedNotes(14, 1), 'train');
  await bring(workspace, 'c', inventedNotes(3, 2), 'dev');
  await bring(workspace, 'c', testNotes, 'test');
  await bring(workspace, 'other', inventedNotes(20, 4));
});

it('says what a plan will take, trains what it needs, and names a winner by validation', async () => {
  const { status, stderr, arms, winner, findings, done } = await command('experiment', 'run', planFile(plan));
  expect(stderr).toMatch(
    /^6 runs of 3 arms\. It first trains 1 embedding and 1 source model\. About \d+ \w+, 2 at a time/,
  );
  expect([status, done, winner]).toEqual([0, 6, 'transfer']);
  expect(arms[2].difference).toMatchObject({
    points: arms[2].scores.f1 - arms[0].scores.f1,
    correctedP: expect.any(Number),
  });
  expect(arms[2].scores.f1).toBeGreaterThan(90);
  expect(findings[0]).toContain('"transfer" is best on the validation notes');
  expect([listBundles(workspace, 'model').length, listBundles(workspace, 'checkpoint')]).toEqual([1, []]);
});

it('gives the same table after being killed among its runs', async () => {
  const file = planFile({ ...plan, name: 'killed' });
  const words = [
    ...offlineNodeFlags,
    join(projectRoot, 'electron/cli/main.ts'),
    'experiment',
    'run',
    file,
    '--threads',
    '1',
  ];
  const child = spawn(process.execPath, words, {
    env: { ...process.env, ...variables },
    stdio: 'ignore',
    detached: true,
  });
  const done = () => listExperiments(workspace).find(({ name }) => name === 'killed')?.done;
  await expect.poll(done, { timeout: 60_000, interval: 10 }).toBeGreaterThan(1);
  process.kill(-child.pid, 'SIGKILL');
  await once(child, 'exit');
  const before = listRuns(workspace, getExperiment(workspace, 'killed').id);
  expect(before.length).toBeLessThan(6);

  await run(workspace, { kind: 'experiment', plan: { ...plan, name: 'killed' }, threads: 2 });
  expect(scoresOf('killed')).toEqual(scoresOf('whole'));
  expect(listRuns(workspace, getExperiment(workspace, 'killed').id)).toEqual(expect.arrayContaining(before));
});

it('takes more arms, and shows those that fail while the others go on', async () => {
  await bring(workspace, 'blank', [{ id: 'b', text: 'Nothing is marked here.', spans: [] }]);
  const more = {
    ...{
      name: 'killed',
      corpus: 'c',
      defaults: plan.defaults,
      sources: [{ name: 'hollow', corpus: 'blank' }],
    },
    arms: [
      { name: 'no source', from: 'hollow' },
      { name: 'no lesson', pretrain: ['blank'] },
      { name: 'late', notes: 2 },
    ],
  };
  const { done, failed, warnings } = await run(workspace, { kind: 'experiment', plan: more });
  expect([done, failed, warnings.at(-1)]).toEqual([8, 4, expect.stringContaining('4 of 12 runs failed')]);
  expect(
    experimentResults(workspace, 'killed')
      .arms.slice(3)
      .map(({ failures }) => failures[0]?.message),
  ).toEqual([
    expect.stringMatching(/^"hollow" could not be prepared.*no entity to learn from/),
    expect.stringMatching(/^The training documents of "blank" hold no entity/),
    undefined,
  ]);
});

it("keeps an arm's best model, which scores what its run did and is offered first", async () => {
  const { seed } = await run(workspace, {
    kind: 'experiment-adopt',
    experiment: 'whole',
    arm: 'PLAIN',
    name: 'kept',
  });
  const { seeds } = scoresOf('whole')[1];
  expect(seeds[seed].validationF1).toBe(Math.max(...seeds.map(({ validationF1 }) => validationF1)));
  const { f1, i2b2Inexact } = await run(workspace, {
    kind: 'evaluate',
    corpus: 'c',
    model: 'kept',
    i2b2: true,
  });
  expect([f1, listModels(workspace)[0].name]).toEqual([expect.closeTo(seeds[seed].f1, 9), 'kept']);
  expect(i2b2Inexact.f1).toBeGreaterThanOrEqual(f1);

  await run(workspace, { kind: 'extract', corpus: 'c', model: 'kept', split: 'test' });
  const [ofModel, ofArm] = await Promise.all([
    command('compare', '--corpus', 'c', '--model', 'kept', '--list'),
    command('compare', '--corpus', 'c', '--experiment', 'whole', '--arm', 'plain', '--list'),
  ]);
  expect([ofArm.scores.f1, ofArm.counts, ofArm.errors.length > 0]).toEqual([f1, ofModel.counts, true]);
  for (const { id, reference, candidate } of ofArm.errors) {
    const { start, end, text } = reference ?? candidate;
    expect(testNotes.find((note) => note.id === id).text.slice(start, end)).toBe(text);
  }
});

it('measures the agreement of two people who annotated the same notes', async () => {
  await bring(
    workspace,
    'second',
    testNotes.map((note) => ({ ...note, id: `x${note.id}`, spans: note.spans.slice(1) })),
  );
  const { counts, scores, kappa } = await command('compare', '--corpus', 'c', '--other', 'second');
  expect([scores.documents, scores.precision, counts.miss, counts['false alarm']]).toEqual([8, 100, 8, 0]);
  expect(kappa).toBeGreaterThan(0.8);
});

it('writes reports in which names stay text and notes stay out', async () => {
  const folder = scratchFolder();
  const write = (format, out, more) =>
    run(workspace, {
      kind: 'experiment-report',
      experiment: 'whole',
      format,
      out: join(folder, out),
      ...more,
    });
  const read = (file) => readFileSync(join(folder, file), 'utf8');
  await write('html', 'report.html');
  for (const format of ['csv', 'latex', 'svg']) await write(format, format);
  const html = read('report.html');
  expect(html).not.toMatch(/<script|<b>|src=|href=|note-\d|chest pain|aspirin|Monday/);
  for (const part of [
    '=weak &lt;b&gt; &amp; 100%_',
    'Seeds: 0, 1',
    'Chartmark 0.',
    'Units per direction: 12',
    'Confusion matrix',
  ])
    expect(html).toContain(part);
  expect(html.match(/<svg/g).length).toBe(readdirSync(join(folder, 'svg')).length + 2);
  expect(read('svg/ladder.svg')).toMatch(/^<svg.*=weak &lt;b&gt;/s);

  const rows = parse(read('csv/arms.csv'), { bom: true, columns: true });
  expect(rows.map((row) => row.Arm)).toEqual([`'${AWKWARD}`, 'plain', 'transfer']);
  expect(rows[2].Difference).toMatch(/^\+\d+\.\d$/);
  expect(read('latex/arms.tex')).toContain('=weak \\textless{}b\\textgreater{} \\& 100\\%\\_ & 2 of 2');
  expect(read('latex/table-1.tex')).toMatch(/From s & {2}& \\textbf\{[\d.]+ \$\\pm\$ [\d.]+\} \\\\/);

  await write('html', 'quoting.html', { withText: true });
  expect(read('quoting.html')).toContain('Treat it as patient data');
});

it('warns of test notes that a source, an embedding or the tagger had met, under cross-validation too', async () => {
  const words =
    'amber birch cedar dune elm fern grove heath iris juniper kelp larch moss nettle oak pine'.split(' ');
  const notes = words.slice(0, 6).map((_, at) => {
    const text = `fever ${words.map((word) => `${word}${'x'.repeat(at)}`).join(' ')}.`;
    return { id: `n${at}`, text, spans: [{ start: 0, end: 5, label: 'problem' }] };
  });
  await bring(workspace, 'small', notes);
  givePatients(workspace, 'small', (at) => `p${at}`);
  await bring(workspace, 'leaky', [notes[0], { ...notes[1], text: `${notes[1].text} Signed.` }]);
  const leaky = {
    ...{
      name: 'leaky',
      corpus: 'small',
      folds: 2,
      seeds: 1,
      defaults,
      embeddings: [vectors('seen', 'small')],
    },
    sources: [{ name: 'knowing', corpus: 'leaky', embedding: 'v' }],
    arms: [
      { name: 'clean', embedding: 'v' },
      { name: 'by vectors', embedding: 'seen' },
      { name: 'by source', from: 'knowing' },
    ],
  };
  await run(workspace, { kind: 'experiment', plan: leaky, threads: 2 });
  const { leaks, testDocuments, arms } = experimentResults(workspace, 'leaky');
  expect(leaks.map(({ arms, message }) => [arms, message])).toEqual([
    [
      ['by vectors'],
      expect.stringMatching(/^The embedding "seen" learned from the text of 6 test notes, out of 6/),
    ],
    [
      ['by source'],
      expect.stringMatching(
        /^The source model "knowing" learned from 1 test note and a near copy of 1 test note/,
      ),
    ],
  ]);
  expect([testDocuments, arms[0].done, arms[0].scores.seeds.length, arms[1].difference.verdict]).toEqual([
    6,
    2,
    1,
    'untested',
  ]);
});

it('will not put a model together from another embedding of the same name, and goes with its corpus', async () => {
  // As the last release did it, keeping no copy for the experiment.
  deleteBundle(workspace, 'embedding', 'v');
  await run(workspace, { kind: 'embed-train', ...vectors('v', 'c') });
  await expect(
    run(workspace, { kind: 'experiment-adopt', experiment: 'whole', arm: 'plain', name: 'wrong' }),
  ).rejects.toThrow('has been replaced');
  deleteNamed(workspace, 'experiment', 'leaky');
  erase(workspace, { kind: 'corpus', name: 'c' });
  expect([
    listExperiments(workspace),
    workspace.sql('SELECT * FROM run_models').all(),
    workspace.problems(),
  ]).toEqual([[], [], []]);
});
