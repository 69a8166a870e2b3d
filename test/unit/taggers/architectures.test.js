import { join } from 'node:path';
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import {
  recipes,
  recipeSettings,
  sharedSettings,
  taggerSettings,
} from '../../../electron/contract/learning/settings.ts';
import { silentMonitor } from '../../../electron/engine/common/monitor.ts';
import { embeddingInputs } from '../../../electron/engine/embeddings/inputs/build-input.ts';
import { sideBySide } from '../../../electron/engine/embeddings/inputs/concat-input.ts';
import { inputGraph } from '../../../electron/engine/embeddings/inputs/onnx-input.ts';
import { Linear } from '../../../electron/engine/nn/linear.ts';
import { unitProduct } from '../../../electron/engine/onnx/quantise.ts';
import { architectureName, architectures } from '../../../electron/engine/taggers/architectures.ts';
import { DocumentTagger } from '../../../electron/engine/taggers/document-tagger.ts';
import { openModel } from '../../../electron/engine/workflows/extraction/open-model.ts';
import { findModel } from '../../../electron/engine/workflows/models/catalogue.ts';
import { bratFolder, inventedNotes } from '../../support/notes.js';
import { scratchFolder } from '../../support/shared.js';
import { newWorkspace, run } from '../../support/workspace.js';

test('every architecture that a model file can name is still registered, with its tokeniser', () => {
  expect(Object.entries(architectures).map(([name, { segmenter }]) => [name, segmenter])).toEqual([
    ['bilstm-crf.1', 1],
    ['bilstm-crf.2', 2],
  ]);
  expect(recipes.map(architectureName)).toEqual(Array(3).fill('bilstm-crf.2'));
});

test('the groups of settings make one flat list, in the order that model files have', () => {
  const settings = Object.entries(taggerSettings.parse(recipeSettings.auto));
  expect(settings).toEqual(Object.entries(recipeSettings.auto));
});

const WIDTH = 6;

/** One linear layer over each token's embeddings. It has none of the BiLSTM's settings. */
const linear = {
  recipes: ['char-cnn'],
  segmenter: 2,
  schema: sharedSettings,
  async build(embeddings, settings, random) {
    const input = sideBySide(embeddingInputs(embeddings, settings, random));
    const layer = new Linear('dense', random.uniformArray(input.width * WIDTH, 0.1), new Float32Array(WIDTH));
    return {
      input,
      width: WIDTH,
      parameters: layer.parameters,
      layers: () => [(rows) => layer.forward(rows)],
    };
  },
  open: async () => [],
  async toOnnx(graph, saved, inputs, precision) {
    const { value, width, states } = inputGraph(graph, saved, inputs, precision);
    const matrix = saved.weights('dense.weights', width * WIDTH);
    return {
      output: unitProduct(graph, value, matrix, WIDTH, 'float32', saved.weights('dense.bias', WIDTH)),
      states,
    };
  },
  width: () => WIDTH,
  cost: () => ({ weights: 1000 }),
  obstacle: () => null,
  copyLayers(source, into) {
    for (const name of Object.keys(into).filter((name) => /^(dense|input)\./.test(name)))
      into[name].set(source.weights[name]);
  },
};

describe('a second architecture, given only a line in the table', () => {
  const notes = inventedNotes(8);
  const settings = { epochs: 8, learningRate: 0.03, batchSize: 8, decoder: 'crf' };
  const request = { kind: 'train', corpus: 'c', recipe: 'char-cnn', threads: 1, settings };
  let workspace;

  async function entities(model, device) {
    await using opened = await openModel(
      findModel(workspace, model),
      { device, threads: 1 },
      silentMonitor,
      0,
    );
    const tagged = await Array.fromAsync(new DocumentTagger(opened.tagger, async () => {}).tag(notes));
    return tagged.flat().map(({ spans }) => spans.map(({ start, end, label }) => ({ start, end, label })));
  }

  beforeAll(async () => {
    architectures['linear.1'] = linear;
    workspace = newWorkspace();
    await run(workspace, { kind: 'import', corpus: 'c', paths: [bratFolder(notes)] });
    await run(workspace, { ...request, name: 'first' });
  });
  afterAll(() => delete architectures['linear.1']);

  test('learns, and is saved under its own name with its own weights', async () => {
    const { meta, arrays } = findModel(workspace, 'first').load();
    expect(meta.architecture).toBe('linear.1');
    expect(Object.keys(arrays).filter((name) => /dense|lstm/.test(name))).toEqual([
      'weights/dense.weights',
      'weights/dense.bias',
    ]);
    expect((await run(workspace, { kind: 'evaluate', corpus: 'c', model: 'first' })).f1).toBeGreaterThan(80);
  });

  test('finds the same entities on ONNX Runtime, on TensorFlow and from its file', async () => {
    const path = join(scratchFolder(), 'first.chartmark');
    await run(workspace, { kind: 'model-export', model: 'first', out: path });
    await run(workspace, { kind: 'model-import', name: 'again', path });
    const found = await entities('first', 'cpu');
    expect(found.flat()).not.toEqual([]);
    expect(await entities('again', 'cpu')).toEqual(found);
    expect(await entities('first', 'wasm')).toEqual(found);
  });

  test('can be started from, but not by another architecture', async () => {
    const unmoved = { ...settings, epochs: 1, learningRate: 1e-9 };
    await run(workspace, { ...request, name: 'second', from: 'first', settings: unmoved });
    expect(await entities('second', 'cpu')).toEqual(await entities('first', 'cpu'));
    await expect(
      run(workspace, { ...request, name: 'third', recipe: 'auto', from: 'first' }),
    ).rejects.toThrow('a different kind of network');
  });
});
