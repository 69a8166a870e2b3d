import { globSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import {
  embeddingMethods,
  kindFacts,
  kindNames,
} from '../../../electron/contract/learning/embedding-kinds.ts';
import { recipeSettings } from '../../../electron/contract/learning/settings.ts';
import { embeddingKinds } from '../../../electron/engine/embeddings/kinds.ts';
import { findEmbedding, listEmbeddings } from '../../../electron/engine/workflows/models/catalogue.ts';
import { projectRoot } from '../../support/shared.js';
import { newWorkspace } from '../../support/workspace.js';

test('every kind and method that a workspace can hold is still registered', () => {
  expect(Object.keys(embeddingKinds)).toEqual(['static', 'elmo']);
  expect(kindNames).toEqual(['static', 'elmo']);
  expect(embeddingMethods).toEqual(['word2vec', 'glove', 'fasttext', 'elmo']);
});

test.each(listEmbeddings(null))(
  '$name can do just what the window is told of its kind',
  async ({ name, kind, width }) => {
    const bundle = findEmbedding(newWorkspace(), name).load();
    const opened = await embeddingKinds[kind].open(bundle);
    const use = { name: 'input.0', tunedWords: [], settings: recipeSettings.auto };
    const onnx = await embeddingKinds[kind].toOnnx(bundle, use, (_, length) => new Float32Array(length));
    const { contextual, tunable, vocabulary } = kindFacts[kind];
    const provided = [onnx.layers, (await opened.reader()).fillCache, opened.tuner, opened.vocabulary];
    expect(provided.map(Boolean)).toEqual([contextual, contextual, tunable, vocabulary].map(Boolean));
    expect(onnx.width).toBe(width);
  },
);

const names = [...kindNames, 'vectors'].join('|');
const ASKS_WHICH_KIND = new RegExp(
  `(?:[!=]==?|case|includes\\(|has\\()\\s*'(?:${names})'|'(?:${names})'\\s*[!=]=|\\bis(?:${names})\\b`,
  'i',
);

test('no code outside a kind’s own folder asks which kind an embedding is', () => {
  const ownFolders = kindNames.map((kind) => `electron/engine/embeddings/${kind}/**`);
  const files = globSync('{electron,renderer}/**/*.{ts,svelte}', { cwd: projectRoot, exclude: ownFolders });
  const asking = files.filter((file) => ASKS_WHICH_KIND.test(readFileSync(join(projectRoot, file), 'utf8')));
  expect(files.length).toBeGreaterThan(100);
  expect(asking).toEqual([]);
  for (const line of ["kind === 'elmo'", "kind !== 'static'", "case 'elmo':", '{#if isElmo}'])
    expect(line).toMatch(ASKS_WHICH_KIND);
});
