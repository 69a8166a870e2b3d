import { join } from 'node:path';
import { expect, test } from 'vitest';
import { runCommand } from '../../support/command.js';
import { bratFolder, inventedNotes } from '../../support/notes.js';
import { scratchFolder } from '../../support/shared.js';

// Scripts depend on these flags, which are made from the settings' names: a renamed setting must fail here.
const EVERY_SETTING = {
  '--epochs 2': { epochs: 2 },
  '--patience 4': { patience: 4 },
  '--pretrain-epochs 1': { pretrainEpochs: 1 },
  '--optimiser SGD': { optimiser: 'sgd' },
  '--learning-rate 0.08': { learningRate: 0.08 },
  '--batch-size 8': { batchSize: 8 },
  '--seed 3': { seed: 3 },
  '--self-training 0.5': { selfTraining: 0.5 },
  '--match-labels': { matchLabels: true },
  '--time-decay': { timeDecay: true },
  '--no-equal-lengths': { equalLengths: false },
  '--average-weights': { averageWeights: true },
  '--refit': { refit: true },
  '--least-confidence 0.2': { leastConfidence: 0.2 },
  '--consistency': { consistency: true },
  '--depth 2': { depth: 2 },
  '--units 6': { units: 6 },
  '--decoder crf': { decoder: 'crf' },
  '--character-filters 4': { characterFilters: 4 },
  '--character-slots 9': { characterSlots: 9 },
  '--initialisation uniform': { initialisation: 'uniform' },
  '--batch-norm': { batchNorm: true },
  '--no-hard-gates': { hardGates: false },
  '--tune-vectors': { tuneVectors: true },
  '--clean-unknown': { cleanUnknown: true },
  '--compose-unknown': { composeUnknown: true },
  '--dropout 0.1': { dropout: 0.1 },
  '--outer-dropout 0.11': { outerDropout: 0.11 },
  '--character-dropout 0.12': { characterDropout: 0.12 },
  '--gate-dropout 0.13': { gateDropout: 0.13 },
  '--recurrent-dropout 0.14': { recurrentDropout: 0.14 },
  '--word-dropout 0.15': { wordDropout: 0.15 },
  '--mention-swap 0.16': { mentionSwap: 0.16 },
  '--upper-casing 0.17': { upperCasing: 0.17 },
  '--separators 0.18': { separators: 0.18 },
};

const variables = { CHARTMARK_WORKSPACE: join(scratchFolder(), 'study') };
const run = (line, ...paths) => runCommand([...line.split(' '), ...paths, '--threads', '1'], variables);

async function output(line, ...paths) {
  const { status, stdout, stderr } = await run(line, ...paths);
  expect(status, stderr).toBe(0);
  return stdout;
}
const json = async (line) => JSON.parse(await output(`${line} --json`));

test('every setting has its flag, and the model keeps them with its other corpora and its warnings', async () => {
  await output('init --no-encryption');
  for (const [seed, corpus] of ['a', 'b'].entries())
    await output(`import --corpus ${corpus}`, bratFolder(inventedNotes(2, seed)));
  const flags = Object.keys(EVERY_SETTING).join(' ');
  const { warnings } = await json(
    `train --corpus a --name first --recipe char-cnn --pretrain b --alongside b ${flags}`,
  );
  expect(warnings).toContainEqual(expect.stringContaining('too few annotations'));

  const shown = await json('model show FIRST');
  expect(shown).toMatchObject({ from: null, pretrain: ['b'], alongside: ['b'], warnings });
  expect(shown.settings).toEqual(Object.assign({}, ...Object.values(EVERY_SETTING)));
});

test('a model starts from another, and shows its source, its estimate and its unknown words', async () => {
  await output('import --corpus c', bratFolder(inventedNotes(2, 2)));
  const trained = await json(
    'train --corpus c --name next --from first --layers bilstm --epochs 1 --estimate',
  );
  expect(trained).toMatchObject({ from: { model: 'first', layers: 'bilstm' }, estimate: { folds: 2 } });
  const { tokens, after } = trained.unknownWords;

  const shown = await output('model show next');
  expect(shown).toMatch(/Started from +first\nLayers copied +The BiLSTM only/);
  expect(shown).toMatch(new RegExp(`After clean-up +${after.tokens} of ${tokens} `));
  expect(shown).toContain(`${trained.estimate.scores.f1.toFixed(2)} from 1 note`);
  expect(shown).toMatch(/Units per direction +6\n/);
});

test('a source that does not fit is refused with the reason', async () => {
  expect(await run('train --corpus b --name wide --from first --units 7')).toMatchObject({
    status: 1,
    stderr: expect.stringContaining('its number of units is 6, not 7'),
  });
});

test('a built-in model shows its card without a workspace', async () => {
  expect((await runCommand(['model', 'show', 'starter'])).stdout).toContain('case reports');
});
