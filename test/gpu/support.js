import * as tf from '@tensorflow/tfjs';
import { describe, expect, it } from 'vitest';
import { useDevice } from '../../electron/engine/nn/device.ts';
import { findGpu } from '../../electron/engine/nn/gpu/probe.ts';
import { scoped } from '../../electron/engine/nn/pass.ts';

const found = await findGpu();

/** A suite that is skipped, with the reason, where there is no adapter. In CI that is a failure. */
export function describeOnGpu(name, suite) {
  if (found.adapter) return describe(name, suite);
  const reason = `${found.reason} For one in software: apt-get install chromium`;
  if (process.env.CI === 'true') return it(name, () => expect.unreachable(`Cannot run: ${reason}`));
  console.warn(`Skipped "${name}": ${reason}`);
  return describe.skip(name, suite);
}

/** For what depends on SwiftShader's being the adapter, as it must be in CI. */
export const itOnSwiftShader = it.runIf(
  process.env.CI === 'true' || /swiftshader/i.test(found.adapter?.name),
);

/** `work` gives named tensors or arrays of numbers. Each must be the same on both devices, relative to its size. */
export async function expectSameOnBoth(work, tolerance = 1e-4) {
  const results = [];
  for (const device of ['auto', 'gpu']) {
    await useDevice({ device, threads: 1 });
    const before = tf.memory().numTensors;
    const values = {};
    await scoped(async () => {
      for (const [name, value] of Object.entries(await work()))
        values[name] = await (value instanceof tf.Tensor ? value.data() : value);
    });
    expect(tf.memory().numTensors, `tensors left on ${device}`).toBe(before);
    results.push(values);
  }
  const [cpu, gpu] = results;
  expect(Object.keys(gpu)).toEqual(Object.keys(cpu));
  for (const [name, expected] of Object.entries(cpu)) {
    expect(gpu[name].length, name).toBe(expected.length);
    const size = expected.reduce((most, value) => Math.max(most, Math.abs(value)), 1e-3);
    const error = expected.reduce((most, value, at) => Math.max(most, Math.abs(value - gpu[name][at])), 0);
    expect(error / size, name).toBeLessThan(tolerance);
  }
  return cpu;
}

/** SwiftShader cannot allocate the largest buffer that it allows, so the error comes from the driver itself. */
export function exhaustMemory() {
  const { device } = tf.backend();
  device.createBuffer({ size: device.limits.maxBufferSize, usage: globalThis.GPUBufferUsage.STORAGE });
}

export const loseDevice = () => tf.backend().device.destroy();

/** Sets off each fault once, at the first report of progress on the GPU for which its `when` holds. */
export function sabotage(...faults) {
  return (...report) => {
    if (tf.getBackend() === 'webgpu' && !tf.backend().fault && faults[0]?.when(...report))
      faults.shift().act();
  };
}
