// Whole jobs: what they learn, how they choose a device, and how they go on when it fails.
import * as tf from '@tensorflow/tfjs';
import { afterEach, beforeAll, expect, it, vi } from 'vitest';
import { recipeSettings } from '../../electron/contract/learning/settings.ts';
import { silentMonitor } from '../../electron/engine/common/monitor.ts';
import { Tracker } from '../../electron/engine/jobs/tracker.ts';
import { chooseDevice } from '../../electron/engine/nn/choice.ts';
import { findGpu } from '../../electron/engine/nn/gpu/probe.ts';
import { settleDevice } from '../../electron/engine/nn/on-device.ts';
import { annotatedSentences } from '../../electron/engine/taggers/examples.ts';
import { embeddingsOf, savedModelOf } from '../../electron/engine/taggers/saved-model.ts';
import { standardTrial, trainingTrial } from '../../electron/engine/taggers/training/trial.ts';
import { loadersOf } from '../../electron/engine/workflows/extraction/open-model.ts';
import { taggingTrial } from '../../electron/engine/workflows/extraction/tagging-trial.ts';
import { findModel } from '../../electron/engine/workflows/models/catalogue.ts';
import { bratFolder, inventedNotes } from '../support/notes.js';
import { chartmark } from '../support/processes.js';
import { exported, newWorkspace, run, TINY } from '../support/workspace.js';
import { describeOnGpu, exhaustMemory, itOnSwiftShader, loseDevice, sabotage } from './support.js';

const workspace = newWorkspace();
const testNotes = inventedNotes(4, 3);
const settings = { ...TINY, epochs: 5, learningRate: 0.06 };
const training = { kind: 'train', corpus: 'c', recipe: 'stacked-crf', embedding: 'v', settings };
const afterMemory = expect.stringMatching(/ran out of memory.*batches of 50%/);
const afterLoss = expect.stringMatching(/stopped responding.*on the processor/);
let onGpu;

/** Has each report of a job's progress pass by `listener`. */
function overhear(listener) {
  const { progress } = Tracker.prototype;
  vi.spyOn(Tracker.prototype, 'progress').mockImplementation(function (...report) {
    listener(...report);
    return progress.apply(this, report);
  });
}

async function extracted(request) {
  const result = await run(workspace, { kind: 'extract', corpus: 'c', split: 'test', ...request });
  const notes = await exported(workspace, { corpus: 'c', model: request.model, split: 'test' });
  const spans = notes.map(({ entities }) => entities.map(({ start, end, label }) => ({ start, end, label })));
  return { ...result, spans };
}

describeOnGpu('jobs', () => {
  beforeAll(async () => {
    for (const [split, notes] of Object.entries({
      train: inventedNotes(25, 1),
      dev: inventedNotes(5, 2),
      test: testNotes,
    }))
      await run(workspace, { kind: 'import', corpus: 'c', split, paths: [bratFolder(notes)] });
    const vectors = { name: 'v', method: 'word2vec', corpora: ['c'], settings: { width: 16, minCount: 1 } };
    await run(workspace, { kind: 'embed-train', ...vectors });
    await run(workspace, { ...training, name: 'cpu' });
    onGpu = await run(workspace, { ...training, name: 'gpu', device: 'gpu' });
  });
  afterEach(() => vi.restoreAllMocks());

  it("learn on the GPU, along the processor's curve", () => {
    expect(onGpu).toMatchObject({ device: 'gpu', validationF1: 100 });
    const losses = (name) => findModel(workspace, name).summary.curve.map(({ loss }) => loss);
    expect(losses('gpu')).toEqual(losses('cpu').map((loss) => expect.closeTo(loss, 3)));
  });

  it("run either device's model on the other", async () => {
    const spans = testNotes.map((note) => note.spans);
    expect(await extracted({ model: 'gpu' })).toMatchObject({ device: 'cpu', spans });
    expect(await extracted({ model: 'cpu', device: 'gpu' })).toMatchObject({ device: 'gpu', spans });
  });

  itOnSwiftShader('go on from the last epoch in smaller batches, then on the processor', async () => {
    const firstSeen = new Map();
    const strike = sabotage(
      { when: (stage, done, total) => stage === 'Training' && done > 0.25 * total, act: exhaustMemory },
      { when: (stage, done, total) => stage === 'Training' && done > 0.45 * total, act: loseDevice },
    );
    overhear((stage, done, total) => {
      if (stage === 'Training') firstSeen.getOrInsert(tf.backend(), (settings.epochs * done) / total);
      strike(stage, done, total);
    });
    const { device, validationF1, warnings } = await run(workspace, {
      ...training,
      name: 'troubled',
      device: 'gpu',
    });
    expect([...firstSeen.values()]).toEqual([0, 1, 2]);
    expect([device === 'gpu', validationF1, warnings.slice(1)]).toEqual([
      false,
      100,
      [afterMemory, afterLoss],
    ]);
    expect(findModel(workspace, 'troubled').summary.curve.map(({ epoch }) => epoch)).toEqual([1, 2, 3, 4, 5]);
  });

  itOnSwiftShader('extract every entity once although the GPU gives out twice', async () => {
    await run(workspace, { ...training, name: 'again' });
    const { createBuffer } = globalThis.GPUDevice.prototype;
    const faults = [exhaustMemory, loseDevice];
    const made = new Map();
    // In the middle of each device's first batch.
    vi.spyOn(globalThis.GPUDevice.prototype, 'createBuffer').mockImplementation(function (descriptor) {
      if (made.set(this, (made.get(this) ?? 0) + 1).get(this) === 10) faults.shift()();
      return createBuffer.call(this, descriptor);
    });
    const { device, spans, warnings } = await extracted({ model: 'again', device: 'gpu' });
    expect([device, spans, warnings.slice(1)]).toEqual([
      'cpu',
      testNotes.map((note) => note.spans),
      [afterMemory, afterLoss],
    ]);
  });

  itOnSwiftShader(
    'are tried on both devices where the GPU seems real, and leave nothing behind',
    async () => {
      const { adapter } = await findGpu();
      vi.spyOn(adapter, 'isSoftware', 'get').mockReturnValue(false);
      const bundle = findModel(workspace, 'cpu').load();
      const saved = savedModelOf(bundle, 'cpu');
      const trials = [
        trainingTrial(saved.summary, [testNotes.flatMap(annotatedSentences)], embeddingsOf(saved, bundle)),
        standardTrial({ ...recipeSettings['stacked-crf'], ...TINY }),
      ];
      const before = tf.memory().numTensors;
      const choices = [];
      for (const trial of trials)
        choices.push(await settleDevice({ threads: 1 }, silentMonitor, { ...trial, operations: Infinity }));
      const tagging = taggingTrial(bundle, 1000, loadersOf(bundle, 'cpu', { threads: 1 }, 0));
      expect((await chooseDevice({}, silentMonitor, { ...tagging, operations: Infinity })).reason).toMatch(
        /^In a short trial/,
      );
      for (const { onGpu: isChosen, reason, device } of choices) {
        expect(reason).toMatch(/^In a short trial the GPU had [\d.]+ times/);
        expect([isChosen, device === 'gpu']).toEqual(Array(2).fill(!reason.includes('too little')));
      }
      expect(tf.memory().numTensors).toBe(before);
    },
  );

  itOnSwiftShader('are not given to software, and `doctor` says why', async () => {
    const doctor = async (words, variables) => {
      const { status, stdout } = await chartmark(['doctor', '--json', ...words], variables);
      return { status, ...JSON.parse(stdout) };
    };
    const [automatic, missing] = await Promise.all([
      doctor([]),
      doctor(['--device', 'gpu'], { VK_DRIVER_FILES: 'none.json' }),
    ]);
    expect(automatic).toMatchObject({ status: 0, reason: 'The only GPU is imitated in software.' });
    expect([automatic.device === 'gpu', automatic.devices.at(-1)]).toEqual([
      false,
      { name: 'gpu', available: true, detail: expect.stringMatching(/in software.*SwiftShader/) },
    ]);
    expect(missing).toMatchObject({ status: 1, device: null, reason: expect.stringMatching(/^No GPU/) });
  });
});
