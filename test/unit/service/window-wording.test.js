import { globSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import ts from 'typescript';
import { beforeAll, expect, test } from 'vitest';
import { withoutFlags } from '../../../electron/contract/window-wording.ts';
import { builtInRules } from '../../../electron/engine/clinical/built-in-rules.ts';
import { answer } from '../../../electron/engine/service/serve.ts';
import { checkedDesign } from '../../../electron/engine/workflows/experiments/check.ts';
import { planFromTemplate } from '../../../electron/engine/workflows/experiments/templates/template.ts';
import { inventedNotes } from '../../support/notes.js';
import { projectRoot } from '../../support/shared.js';
import { newWorkspace } from '../../support/workspace.js';
import { bring } from '../experiments/support.js';

const workspace = newWorkspace();
const handlers = {
  'experiments.forecast': ({ plan }) => checkedDesign(workspace, plan),
  'experiments.template': (request) => planFromTemplate(workspace, request),
  'jobs.start': () => null,
  'rules.try': () => null,
};
const refusalOf = async (name, input) => (await answer(handlers, { id: 1, name, input })).error?.message;

beforeAll(() => bring(workspace, 'c', inventedNotes(4)));

function* sentencesIn(node) {
  if (ts.isStringLiteralLike(node)) yield node.text;
  if (ts.isTemplateExpression(node))
    yield [node.head, ...node.templateSpans.map(({ literal }) => literal)].map(({ text }) => text).join('X');
  const children = [];
  node.forEachChild((child) => void children.push(child));
  for (const child of children) yield* sentencesIn(child);
}

test('no message that can reach the window still names a flag there', () => {
  const withFlags = globSync('electron/{engine,contract}/**/*.ts', { cwd: projectRoot })
    .map((file) => [file, readFileSync(join(projectRoot, file), 'utf8')])
    .filter(([, source]) => /--[a-z]/.test(source))
    .flatMap(([file, source]) => [...sentencesIn(ts.createSourceFile(file, source, ts.ScriptTarget.Latest))])
    .filter((text) => /\w\W* \W*--[a-z]/.test(text));
  expect(withFlags.length).toBeGreaterThan(0);
  expect(withFlags.map(withoutFlags).filter((text) => /--[a-z]/.test(text))).toEqual([]);
});

test.each([
  [{ folds: 5 }, '5 folds need as many annotated notes or patients outside the test split, and there are 4.'],
  [{ folds: 50 }, 'Folds: It must be at most 20.'],
  [{ name: ' ' }, 'Name: It must not be empty.'],
  [
    { arms: [{ name: 'few', notes: 9 }] },
    'Training notes of “few”: It asks for 9 notes, and there are 1 to train on.',
  ],
  [{ arms: [{ name: 'a', settings: { batchSize: 1.5 } }] }, 'Batch size of “a”: It must be a whole number.'],
  [{ grids: [{ name: 'g', vary: { learningRate: [0] } }] }, 'Learning rate of “g”: It must be more than 0.'],
  [
    { embeddings: [{ name: 'v,w', method: 'glove', corpora: ['c'] }] },
    'Name of “v,w”: It must not hold commas or brackets.',
  ],
])('a plan with %j is refused in the words of its dialog', async (fault, message) => {
  const plan = { name: 'e', corpus: 'c', folds: 2, arms: [{ name: 'plain' }], ...fault };
  expect(await refusalOf('experiments.forecast', { plan })).toBe(message);
});

test('so is a template, a job and a rule', async () => {
  expect(await refusalOf('experiments.template', { template: 'paper-1', corpus: 'c' })).toBe(
    'This template needs general text.',
  );
  const request = { kind: 'extract', corpus: 'c', model: 'starter', shard: { index: 3, of: 2 } };
  expect(await refusalOf('jobs.start', { request })).toBe(
    'Shard: It must be from 1 to the number of shards.',
  );
  const rules = { ...builtInRules, cues: [{ ...builtInRules.cues[0], name: 'Mine', reach: -1 }] };
  expect(await refusalOf('rules.try', { rules, text: '' })).toBe(
    'Most words between of “Mine”: It must be at least 0.',
  );
});
