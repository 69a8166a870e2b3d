import { afterEach, beforeAll, expect, test, vi } from 'vitest';
import { useDevice } from '../../../../electron/engine/nn/device.ts';
import { choosePrecision, precisionFor } from '../../../../electron/engine/taggers/onnx/precision.ts';
import { hasOnnxRuntime } from '../../../../electron/engine/onnx/runtime.ts';
import { openModel } from '../../../../electron/engine/workflows/extraction/open-model.ts';
import { inventedNotes } from '../../../support/notes.js';
import { carryOn, decisiveBundle, sentencesOf, words } from './support.js';

vi.mock('../../../../electron/engine/onnx/runtime.ts', { spy: true });
afterEach(() => hasOnnxRuntime.mockReset());

const monitor = { progress: carryOn, warn: expect.unreachable };
const sentences = inventedNotes(10).flatMap(({ text }) => sentencesOf(text));
const withoutConfidence = (found) => found.flat().map(({ start, end, label }) => [start, end, label]);
let bundle, exact, validation;

async function found(quantisation, device) {
  const summary = { ...bundle.meta.summary, quantisation };
  const entry = { summary, load: () => ({ ...bundle, meta: { ...bundle.meta, summary } }) };
  await using model = await openModel(entry, { device, threads: 1 }, monitor, 0);
  return await model.tagger.tag(sentences, carryOn);
}

beforeAll(async () => {
  await useDevice({ threads: 1 });
  bundle = await decisiveBundle([words()]);
  // Two inputs' huge weights set each column's scale, which rounds all the others to zero.
  const weights = bundle.arrays['weights/lstm.0.input.weights'];
  const columns = 8 * bundle.meta.summary.settings.units;
  weights.fill(500, 0, columns).fill(-500, columns, 2 * columns);
  const { width } = bundle.meta.parts[0];
  for (const name of ['embedding.0/vectors/values', 'weights/input.0.rows']) {
    const rows = bundle.arrays[name];
    for (let at = 0; at < rows.length; at += width) rows[at + 1] = rows[at];
  }
  exact = await found(null, 'wasm');
  validation = sentences.map((tokens, index) => ({ tokens, gold: exact[index] }));
});

test('int8 may cost 0.3 of F1, and no more', () => {
  expect([80.5, 79.75, 79.6].map((f1) => precisionFor(80, f1))).toEqual(['int8', 'int8', 'float32']);
});

test('a model that int8 harms is marked, and then extracts in float32', async () => {
  const quantisation = await choosePrecision(bundle, validation, [], monitor, 1);
  expect(quantisation).toMatchObject({ precision: 'float32', float32F1: 100 });
  expect(withoutConfidence(await found(quantisation))).toEqual(withoutConfidence(exact));
  expect(withoutConfidence(await found(null))).not.toEqual(withoutConfidence(exact));
});

test('with nothing to validate on, the training sentences decide', async () => {
  expect(await choosePrecision(bundle, [], validation, monitor, 1)).toMatchObject({ precision: 'float32' });
});

test('where ONNX Runtime does not load, TensorFlow extracts', async () => {
  hasOnnxRuntime.mockReturnValue(false);
  expect(await choosePrecision(bundle, validation, [], monitor, 1)).toBeNull();
  expect(withoutConfidence(await found(null))).toEqual(withoutConfidence(exact));
});
