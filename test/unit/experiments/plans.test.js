import { globSync } from 'node:fs';
import { join } from 'node:path';
import { beforeAll, describe, expect, it } from 'vitest';
import { templateRequest, templates } from '../../../electron/contract/learning/experiment-plan.ts';
import { listExperiments, saveExperiment } from '../../../electron/engine/store/experiments/experiments.ts';
import { listJobs } from '../../../electron/engine/store/jobs.ts';
import { checkedDesign } from '../../../electron/engine/workflows/experiments/check.ts';
import { drawnNotes } from '../../../electron/engine/workflows/experiments/division.ts';
import { readPlan } from '../../../electron/engine/workflows/experiments/plan-files.ts';
import { preparationsFor, runsLeft } from '../../../electron/engine/workflows/experiments/tasks.ts';
import { planFromTemplate } from '../../../electron/engine/workflows/experiments/templates/template.ts';
import { inventedNotes, writeFiles } from '../../support/notes.js';
import { projectRoot } from '../../support/shared.js';
import { newWorkspace, run } from '../../support/workspace.js';
import { bring, givePatients, headings, vectors } from './support.js';

const workspace = newWorkspace();
const plan = (fields) => ({ name: 'p', corpus: 'c', arms: [{ name: 'a' }], ...fields });
const arm = (fields, more) => plan({ arms: [{ name: 'a' }, { name: 'b', ...fields }], ...more });
const elmo = { name: 'e', method: 'elmo', corpora: ['c'], settings: { width: 20 } };

async function bringSplits(corpus) {
  await bring(workspace, corpus, inventedNotes(12, 1), 'train');
  await bring(workspace, corpus, inventedNotes(2, 2), 'test');
}

beforeAll(async () => {
  await bringSplits('c');
  for (const corpus of ['loose', 'x', 'y'])
    await bring(workspace, corpus, inventedNotes(corpus === 'loose' ? 23 : 2, 3));
  await run(workspace, { kind: 'embed-train', ...vectors('made', 'c') });
});

describe('a plan is refused by its field', () => {
  it.each([
    [plan({ corpus: 'absent' }), 'corpus: There is no corpus named "absent"'],
    [plan({ corpus: undefined }), 'corpus: It is missing'],
    [plan({ corpus: 'loose' }), 'folds: "loose" has no annotated test split'],
    [plan({ corpus: 'x', folds: 3 }), 'folds: 3 folds need'],
    [plan({ seeds: 0 }), 'seeds: '],
    [plan({ seed: 3 }), 'seed: There is no such field'],
    [plan({ arms: [] }), 'arms: A plan needs at least one'],
    [plan({ baseline: 'z' }), 'baseline: There is no arm named "z"'],
    [plan({ ladder: ['a', 'z'] }), 'ladder[1]: There is no arm'],
    [
      plan({ tables: [{ title: 't', columns: ['c'], rows: [{ title: 'r', arms: ['z'] }] }] }),
      'tables[0].rows[0].arms[0]: ',
    ],
    [arm({ name: 'A' }), 'arms[1].name: "A" is listed twice'],
    [arm({ recipe: 'best' }), 'arms[1].recipe: '],
    [arm({ settings: { unit: 3 } }), 'arms[1].settings.unit: There is no such field'],
    [arm({ settings: { seed: 3 } }), 'arms[1].settings.seed: '],
    [arm({ settings: { dropout: 2 } }), 'arms[1].settings.dropout: '],
    [arm({ embedding: 'absent' }), 'arms[1].embedding: There is no embedding named "absent"'],
    [arm({ embedding: 'mix(made)' }), 'arms[1].embedding: '],
    [arm({ embedding: 'mix(made,starter)' }), 'arms[1].embedding: A mixture takes an ELMo'],
    [
      arm({ embedding: 'mix(e,made)' }, { embeddings: [elmo] }),
      'arms[1].embedding: "e" is 20 wide, which is not a multiple',
    ],
    [arm({ from: 'absent' }), 'arms[1].from: There is no model'],
    [arm({ from: 'starter', embedding: 'made' }), 'arms[1].from: Training cannot start from "starter"'],
    [
      arm({ from: 's', settings: { units: 9 } }, { sources: [{ name: 's', corpus: 'x' }] }),
      'arms[1].from: Training cannot start from "s"',
    ],
    [arm({ from: 'none', layers: 'bilstm' }), 'arms[1].layers: '],
    [arm({ pretrain: ['x', 'absent'] }), 'arms[1].pretrain[1]: There is no corpus'],
    [arm({ notes: 11 }), 'arms[1].notes: It asks for 11 notes, and there are 10'],
    [plan({ embeddings: [vectors('v', 'absent')] }), 'embeddings[0].corpora: '],
    [
      plan({ embeddings: [vectors('made', 'x')] }),
      'embeddings[0].name: The workspace has an embedding named "made" that was made another way',
    ],
    [plan({ embeddings: [vectors('v', 'c', { preset: 'huge' })] }), 'embeddings[0]: word2vec has no preset'],
    [
      plan({ embeddings: [{ ...elmo, settings: {}, tune: 'e' }] }),
      'embeddings[0].tune: "e" must be listed before',
    ],
    [plan({ embeddings: [{ ...elmo, settings: {}, tune: 'made' }] }), 'embeddings[0].tune: Only an ELMo'],
    [
      plan({
        sources: [
          { name: 's', corpus: 'x', from: 't' },
          { name: 't', corpus: 'y', from: 's' },
        ],
      }),
      'sources[0].from: ',
    ],
    [plan({ sources: [{ name: 's', corpus: 'absent' }] }), 'sources[0].corpus: '],
    [plan({ grids: [{ name: 'g', vary: { colour: [1] } }] }), 'grids[0].vary.colour: '],
    [plan({ grids: [{ name: 'g', vary: { optimiser: ['sgd', 'best'] } }] }), 'grids[0].vary.optimiser: '],
    [plan({ grids: [{ name: 'g', vary: { embedding: ['made', 'absent'] } }] }), 'grids[0].embedding: '],
    [
      plan({ grids: [{ name: 'g', vary: { units: [...Array(30).keys()], epochs: [...Array(30).keys()] } }] }),
      'grids[0].vary: It makes more than the limit',
    ],
  ])('%#: $1', (given, message) => {
    const start = new RegExp(`^${RegExp.escape(message)}`);
    expect(() => checkedDesign(workspace, given)).toThrow(start);
  });

  it('before a job or an experiment exists', async () => {
    const jobs = listJobs(workspace).length;
    await expect(run(workspace, { kind: 'experiment', plan: arm({ embedding: 'absent' }) })).rejects.toThrow(
      'arms[1].embedding',
    );
    expect([listJobs(workspace).length, listExperiments(workspace)]).toEqual([jobs, []]);
  });
});

it('spells a grid out, under the defaults', () => {
  const grids = [
    { name: 'g', settings: { units: 7 }, vary: { embedding: ['made', 'starter'], timeDecay: [false, true] } },
  ];
  const { arms, seeds } = checkedDesign(
    workspace,
    plan({ arms: [], grids, defaults: { recipe: 'char-cnn', settings: { units: 5, epochs: 2 } } }),
  ).design;
  expect([arms.length, seeds]).toEqual([4, [0, 1, 2]]);
  expect(arms[1]).toEqual({
    ...{ name: 'g: embedding made, timeDecay on', recipe: 'char-cnn', embedding: 'made' },
    settings: { units: 7, epochs: 2, timeDecay: true },
    varied: { embedding: 'made', timeDecay: 'on' },
  });
});

it('prepares only what is needed and not yet made, each after what it is made from', () => {
  const embeddings = [
    elmo,
    { name: 'tuned', method: 'elmo', tune: 'e', corpora: ['x'] },
    vectors('made', 'c'),
    vectors('unused', 'c'),
  ];
  const sources = [{ name: 's', corpus: 'x', from: 'none', embedding: 'concat(tuned,made)' }];
  const { design, division } = checkedDesign(workspace, arm({ from: 's' }, { embeddings, sources }));
  const waves = preparationsFor(workspace, { design, division }, runsLeft(workspace, design, division));
  expect(waves.map((wave) => wave.map(({ kind, name }) => `${kind} ${name}`))).toEqual([
    ['embedding e'],
    ['embedding tuned'],
    ['reading tuned', 'model s'],
  ]);
});

it('prepares the ELMo that auto tunes once for all the runs that share their notes', async () => {
  const lengthened = (note) => ({ ...note, text: note.text.padEnd(50_000, ' well.') });
  await bring(workspace, 'large', inventedNotes(14, 4).map(lengthened), 'train');
  await bring(workspace, 'large', inventedNotes(2, 5), 'test');
  const prepared = (arms) => {
    const planned = checkedDesign(workspace, plan({ corpus: 'large', arms, seeds: 2 }));
    return preparationsFor(workspace, planned, runsLeft(workspace, planned.design, planned.division));
  };
  const name = expect.stringMatching(/^starter-elmo-/);
  expect(prepared([{ name: 'a' }, { name: 'b', settings: { epochs: 2 } }])).toEqual([
    [{ kind: 'embedding', name, tunedFor: { arm: 'a', seed: 0, fold: 0 } }],
    [{ kind: 'reading', name }],
  ]);
  const [drawn] = prepared([{ name: 'a', notes: 10 }]);
  expect(drawn.map(({ tunedFor }) => tunedFor.seed)).toEqual([0, 1]);
  expect(
    prepared([
      { name: 'a', notes: 9 },
      { name: 'b', embedding: 'starter' },
    ]),
  ).toEqual([]);
});

it('cross-validates by patient, with every note tested once', () => {
  givePatients(workspace, 'loose', (at) => (at < 18 ? `p${at % 6}` : null));
  const patientOf = new Map(headings(workspace, 'loose').map(({ id, patient }) => [id, patient ?? id]));
  const { folds, units } = checkedDesign(workspace, plan({ corpus: 'loose', folds: 4 })).division;
  expect(folds.flatMap(({ test }) => test).sort((a, b) => a - b)).toEqual([...patientOf.keys()]);
  expect([units.length, folds.map(({ test }) => test.length).sort()]).toEqual([11, [5, 6, 6, 6]]);
  for (const fold of folds) {
    const patients = Object.values(fold).flatMap((ids) => [...new Set(ids.map((id) => patientOf.get(id)))]);
    expect([patients.length, new Set(patients).size, fold.validation.length > 0]).toEqual([11, 11, true]);
  }
  expect(drawnNotes(folds[0], 8, 1)).toEqual(expect.arrayContaining(drawnNotes(folds[0], 4, 1)));
  expect(drawnNotes(folds[0], 4, 2)).not.toEqual(drawnNotes(folds[0], 4, 1));
});

it('adds to an experiment, but changes nothing that it has', async () => {
  await bringSplits('growing');
  const first = checkedDesign(workspace, plan({ name: 'grown', corpus: 'growing', seeds: [5] }));
  saveExperiment(workspace, first.design, first.division);
  const more = (fields) => checkedDesign(workspace, plan({ name: 'GROWN', corpus: 'growing', ...fields }));
  await bring(workspace, 'growing', inventedNotes(3, 9), 'train');
  const { design, division } = more({ arms: [{ name: 'b' }], seeds: 2 });
  expect([design.arms.map(({ name }) => name), design.seeds, division]).toEqual([
    ['a', 'b'],
    [5, 0, 1],
    first.division,
  ]);
  expect(checkedDesign(workspace, JSON.parse(JSON.stringify(design))).design).toEqual(design);
  expect(() => more({ arms: [{ name: 'a', notes: 2 }] })).toThrow(
    'arms[0]: The experiment already has a different "a"',
  );
  expect(() => more({ folds: 2 })).toThrow(/^folds/);
  expect(() => more({ corpus: 'c' })).toThrow(/^corpus/);
  workspace.sql("UPDATE spans SET label = 'other' WHERE document_id = ?").run(division.folds[0].test[0]);
  expect(() => more({})).toThrow('Annotations have changed,');
});

it('makes every template a plan that passes the checks', () => {
  const parts = { corpus: 'c', general: 'loose', large: 'x', sources: ['x', 'y'] };
  const designs = templates.map(
    (template) =>
      checkedDesign(workspace, planFromTemplate(workspace, templateRequest.parse({ template, ...parts })))
        .design,
  );
  expect(
    Object.fromEntries(designs.map(({ arms, seeds }, at) => [templates[at], [arms.length, seeds.length]])),
  ).toEqual({
    quick: [2, 3],
    'learning-curve': [2, 3],
    'paper-1': [26, 10],
    'paper-2-transfer': [7, 5],
    'paper-2-grid': [40, 5],
    'paper-2-vectors': [10, 5],
    'paper-2-ladder': [6, 5],
  });
  expect(() => planFromTemplate(workspace, { template: 'paper-1', corpus: 'c', sources: [] })).toThrow(
    'general: This template needs',
  );
});

it("passes the studies' plans, given corpora of their names", async () => {
  const plans = globSync(join(projectRoot, 'studies/*/*.json')).map(readPlan);
  const named = plans.flatMap(({ corpus, embeddings = [], sources = [] }) => [
    corpus,
    ...embeddings.flatMap(({ corpora }) => corpora),
    ...sources.map((source) => source.corpus),
  ]);
  for (const corpus of new Set(named)) await bringSplits(corpus);
  const published = plans.filter((given) => JSON.stringify(given).includes('"elmo-'));
  for (const given of plans) {
    // The published ELMo weights are for the user to import.
    if (published.includes(given))
      expect(() => checkedDesign(workspace, given)).toThrow(/There is no embedding named "elmo-/);
    else expect(checkedDesign(workspace, given).design.arms.length, given.name).toBeGreaterThan(0);
  }
  expect(plans.length).toBeGreaterThan(published.length);
});

it('reads a plan as Windows saves it, and names the line of a slip without quoting the file', () => {
  const json = JSON.stringify(plan({ name: 'café' }), null, 2).replaceAll('\n', '\r\n');
  const folder = writeFiles({
    'bom.json': `\uFEFF${json}`,
    'wide.json': Buffer.from(`\uFEFF${json}`, 'utf16le'),
    'slip.json': json.replace('"c",', '"c"'),
  });
  for (const file of ['bom.json', 'wide.json'])
    expect(readPlan(join(folder, file))).toEqual(plan({ name: 'café' }));
  expect(() => readPlan(join(folder, 'slip.json'))).toThrow(/not valid JSON \(line 4 column 3\)\. Look/);
});
