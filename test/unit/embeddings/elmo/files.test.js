import { execFileSync } from 'node:child_process';
import { cpSync, readdirSync, renameSync, rmSync, statSync, truncateSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { beforeAll, describe, expect, it } from 'vitest';
import { offlineNodeFlags } from '../../../../electron/contract/offline-node.ts';
import { Elmo } from '../../../../electron/engine/embeddings/elmo/elmo.ts';
import { elmoFiles, readElmoFolder } from '../../../../electron/engine/embeddings/elmo/files.ts';
import { writeWholeFolder } from '../../../../electron/engine/formats/output/output.ts';
import { useDevice } from '../../../../electron/engine/nn/device.ts';
import { projectRoot, scratchFolder } from '../../../support/shared.js';
import { randomArrays, tinyElmo, tinyOptions } from './support.js';

beforeAll(() => useDevice({ threads: 1 }));

const writeElmoFolder = async (elmo, out) => writeWholeFolder({ out, format: 'elmo' }, await elmoFiles(elmo));

async function exported(elmo = tinyElmo()) {
  const folder = join(scratchFolder(), 'model');
  await writeElmoFolder(elmo, folder);
  return { folder, options: join(folder, 'options.json'), weights: join(folder, 'weights.hdf5') };
}

const refusal = (path, cause) =>
  expect(readElmoFolder(path)).rejects.toMatchObject({
    code: 'bad-input',
    message: expect.stringMatching(cause),
  });

describe('exporting and importing', () => {
  it('keeps every weight and every output, from the folder or either file', async () => {
    const sentences = [['chest', 'pain', 'resolved']];
    for (const path of Object.values(await exported())) {
      const elmo = await readElmoFolder(path);
      await exported(elmo);
      expect(elmo.arrays).toEqual(randomArrays(tinyOptions()));
      expect(await elmo.layers(sentences)).toEqual(await tinyElmo().layers(sentences));
    }
  });

  it('leaves a folder that is in use as it was, and nothing behind on failure', async () => {
    const { folder, options } = await exported();
    writeFileSync(options, '{}');
    await expect(writeElmoFolder(tinyElmo(), folder)).rejects.toMatchObject({ code: 'already-exists' });
    const damaged = new Elmo(tinyOptions(), { ...randomArrays(tinyOptions()), char_embed: undefined });
    await expect(writeElmoFolder(damaged, join(dirname(folder), 'other'))).rejects.toThrow();
    expect(readdirSync(dirname(folder))).toEqual(['model']);
  });

  it('pairs files by name where a folder holds two models', async () => {
    const [first, second] = [
      await exported(),
      await exported(tinyElmo(tinyOptions({ lstm: { projection_dim: 6 } }))),
    ];
    for (const [stem, { options, weights }] of Object.entries({ narrow: first, wide: second })) {
      renameSync(options, join(first.folder, `elmo_${stem}_options.json`));
      renameSync(weights, join(first.folder, `elmo_${stem}_weights.hdf5`));
    }
    expect((await readElmoFolder(join(first.folder, 'elmo_wide_options.json'))).width).toBe(12);
    expect((await readElmoFolder(join(first.folder, 'elmo_narrow_weights.hdf5'))).width).toBe(8);
    await refusal(first.folder, /several options files/);
  });

  it('reads options that were saved with a byte-order mark', async () => {
    const { folder, options } = await exported();
    writeFileSync(options, `\ufeff${JSON.stringify(tinyOptions({ cnn: { n_characters: 261 } }))}\r\n`);
    expect((await readElmoFolder(folder)).width).toBe(8);
  });

  it('works in an offline process', async () => {
    const { folder } = await exported();
    const script = `
      const { useDevice } = await import('./electron/engine/nn/device.ts');
      const { elmoFiles, readElmoFolder } = await import('./electron/engine/embeddings/elmo/files.ts');
      const { writeWholeFolder } = await import('./electron/engine/formats/output/output.ts');
      await useDevice({ device: 'wasm' });
      const files = await elmoFiles(await readElmoFolder(process.argv[1]));
      await writeWholeFolder({ out: process.argv[1] + '-copy', format: 'elmo' }, files);`;
    execFileSync(process.execPath, [...offlineNodeFlags, '--input-type=module', '-e', script, folder], {
      cwd: projectRoot,
    });
    expect((await readElmoFolder(`${folder}-copy`)).arrays).toEqual(randomArrays(tinyOptions()));
  });
});

describe('refusals', () => {
  it.each([
    [{ lstm: { dim: 6 } }, /weights\.hdf5 has ".*W_0" as 8 × 20, but options\.json calls for 8 × 24/],
    [{ cnn: { n_highway: 3 } }, /weights\.hdf5 lacks "CNN_high_2\/W_carry"/],
    [{ cnn: { n_highway: 1 } }, /weights\.hdf5 holds "CNN_high_1", which options\.json does not describe/],
    [{ lstm: { n_layers: 3 } }, /options\.json .* at "lstm\.n_layers"/],
    [{ cnn: { activation: 'gelu' } }, /options\.json .* at "char_cnn\.activation"/],
    [{ lstm: { dim: 1e12 } }, /options\.json describes a model of more than 250 million weights/],
  ])('names the cause for options with %j', async (change, cause) => {
    const { folder, options } = await exported();
    writeFileSync(options, JSON.stringify(tinyOptions(change)));
    await refusal(folder, cause);
  });

  it('names a file that is cut short, even beside another', async () => {
    const { folder, options, weights } = await exported();
    truncateSync(weights, statSync(weights).size - 10);
    await refusal(folder, /weights\.hdf5 is cut short/);
    cpSync(options, join(folder, 'x.hdf5'));
    await refusal(folder, /weights\.hdf5 is cut short/);
    await refusal(join(folder, 'x.hdf5'), /x\.hdf5 is damaged, or is not an HDF5 file/);
    truncateSync(options, 20);
    await refusal(folder, /options\.json is not valid JSON/);
  });

  it('names an array with a number that is not finite', async () => {
    const arrays = randomArrays(tinyOptions());
    arrays['CNN_proj/b_proj'][1] = Infinity;
    const { folder } = await exported(new Elmo(tinyOptions(), arrays));
    await refusal(folder, /weights\.hdf5 holds a number that is not finite, in "CNN_proj\/b_proj"/);
  });

  it('says which file is missing', async () => {
    const { folder, options, weights } = await exported();
    rmSync(weights);
    await refusal(folder, /holds no ELMo weights/);
    rmSync(options);
    await refusal(folder, /holds no options\.json/);
    await expect(readElmoFolder(options)).rejects.toMatchObject({ code: 'not-found' });
  });
});
