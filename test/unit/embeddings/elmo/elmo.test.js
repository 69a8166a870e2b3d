import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import * as tf from '@tensorflow/tfjs';
import { beforeAll, describe, expect, it } from 'vitest';
import { Elmo } from '../../../../electron/engine/embeddings/elmo/elmo.ts';
import { readElmoFolder } from '../../../../electron/engine/embeddings/elmo/files.ts';
import { parameterCount } from '../../../../electron/engine/embeddings/elmo/options.ts';
import { presetOptions } from '../../../../electron/engine/embeddings/elmo/presets.ts';
import { spell } from '../../../../electron/engine/embeddings/elmo/spelling.ts';
import { useDevice } from '../../../../electron/engine/nn/device.ts';
import { scoped } from '../../../../electron/engine/nn/pass.ts';
import { describeWithSharedData, sharedData } from '../../../support/shared.js';
import { largestDifference, throughBytes, tinyElmo, tinyOptions } from './support.js';

describeWithSharedData("AllenNLP's toy ELMo", () => {
  it.each(['auto', 'wasm'])('gives the same top layer on device %s', async (device) => {
    await useDevice({ device, threads: 1 });
    const folder = join(sharedData, 'fixtures/elmo');
    const expected = JSON.parse(readFileSync(join(folder, 'expected-from-zero-state.json'), 'utf8'));
    const elmo = await readElmoFolder(folder);
    const results = await elmo.layers(
      expected.map(({ tokens }) => tokens),
      { state: 'zero', verbatim: true },
    );
    expect(results).toHaveLength(3);
    results.forEach((result, sentence) => {
      const top = result.filter((_, at) => Math.floor(at / elmo.width) % 3 === 2);
      expect(largestDifference(top, expected[sentence].top.flat())).toBeLessThan(1e-4);
    });
    elmo.dispose();
  });
});

describe('Elmo', () => {
  beforeAll(() => useDevice({ threads: 1 }));
  const words = (count) => Array.from({ length: count }, (_, at) => `w${'abc'[at % 3].repeat(at % 17)}`);

  it('has the published sizes', () => {
    expect(parameterCount(presetOptions('small'))).toBe(13_593_296);
    expect(parameterCount(presetOptions('original'))).toBe(93_600_848);
  });

  it('spells in bytes, and cuts a long token inside a character', () => {
    expect(spell('mg', tinyOptions())).toEqual([258, 109, 103, 259]);
    expect(spell('123456789µg', tinyOptions())).toEqual([258, ...Buffer.from('123456789'), 0xc2, 259]);
  });

  it('gives a sentence the same vectors alone and among others, and leaks no tensor', async () => {
    const before = tf.memory().numTensors;
    const elmo = tinyElmo();
    const sentences = [words(3), [], words(260), words(1), words(9), words(7)];
    const together = await elmo.layers(sentences);
    expect(together.map(({ length }) => length)).toEqual(sentences.map(({ length }) => length * 3 * 8));
    for (const [at, sentence] of sentences.entries()) {
      expect(largestDifference((await elmo.layers([sentence]))[0], together[at])).toBeLessThan(1e-5);
    }
    elmo.dispose();
    expect(tf.memory().numTensors).toBe(before);
  });

  it('outlives a scope in which it was made and first used', async () => {
    const [elmo, first] = await scoped(async () => {
      const made = tinyElmo();
      return [made, await made.layers([words(3)])];
    });
    expect(await elmo.layers([words(3)])).toEqual(first);
  });

  it('repeats the token encoding in the first layer, and reads each half in one direction', async () => {
    const [first, second] = await tinyElmo().layers([
      ['no', 'pain'],
      ['no', 'fever'],
    ]);
    expect(first.slice(0, 4)).toEqual(first.slice(4, 8));
    for (const layer of [8, 16]) {
      const difference = (from) =>
        largestDifference(first.slice(from, from + 4), second.slice(from, from + 4));
      expect(difference(layer)).toBeLessThan(1e-6);
      expect(difference(layer + 4)).toBeGreaterThan(1e-4);
    }
  });

  it('normalises unless verbatim, and starts primed unless told otherwise', async () => {
    const elmo = tinyElmo();
    const vectors = async (tokens, options) => (await elmo.layers([tokens], options))[0];
    const usual = await vectors(['Aspirin', '325']);
    expect(await vectors(['aspirin', '300'], { verbatim: true, state: 'primed' })).toEqual(usual);
    expect(await vectors(['Aspirin', '325'], { verbatim: true })).not.toEqual(usual);
    expect(await vectors(['Aspirin', '325'], { state: 'zero' })).not.toEqual(usual);
  });

  it('comes back from a bundle, and refuses a damaged one', async () => {
    const elmo = tinyElmo();
    const { meta, arrays } = throughBytes(elmo.toSaved().bundle);
    expect(await Elmo.fromBundle({ meta, arrays }).layers([words(5)])).toEqual(await elmo.layers([words(5)]));
    expect(() => Elmo.fromBundle({ meta: {}, arrays })).toThrow(/damaged/);
    const short = { ...arrays, char_embed: new Float32Array(3) };
    expect(() => Elmo.fromBundle({ meta, arrays: short })).toThrow(/"char_embed" has the wrong size/);
  });
});
