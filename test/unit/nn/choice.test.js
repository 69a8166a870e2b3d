import { beforeEach, expect, test, vi } from 'vitest';
import { silentMonitor } from '../../../electron/engine/common/monitor.ts';
import { chooseDevice, shareAfter } from '../../../electron/engine/nn/choice.ts';
import { factsOf } from '../../../electron/engine/nn/gpu/dawn.ts';
import { GpuFault } from '../../../electron/engine/nn/gpu/fault.ts';
import { findGpu } from '../../../electron/engine/nn/gpu/probe.ts';

vi.mock('../../../electron/engine/nn/gpu/probe.ts');

const REAL = { adapter: { name: 'a card', isSoftware: false } };
const SOFTWARE = { adapter: { name: 'an imitation', isSoftware: true } };
const NONE = { adapter: null, reason: 'No GPU was found.' };
const monitor = { ...silentMonitor, warn: vi.fn() };
const trialAt = (speed, operations = Infinity) => ({
  operations,
  seconds: async (onGpu) => (onGpu ? 1 : speed),
});

beforeEach(() => vi.resetAllMocks());

test.each([
  ['a faster GPU', REAL, trialAt(12), true, '12 times'],
  ['a GPU that is hardly faster', REAL, trialAt(1.1), false, 'too little'],
  ['a short job', REAL, trialAt(12, 1e9), false, 'small'],
  ['software, however fast', SOFTWARE, trialAt(12), false, 'software'],
  ['no GPU', NONE, trialAt(12), false, 'no GPU'],
])('"auto" with %s', async (_, found, trial, onGpu, why) => {
  findGpu.mockResolvedValue(found);
  expect(await chooseDevice({}, monitor, trial)).toEqual({ onGpu, reason: expect.stringContaining(why) });
});

test('a GPU that fails in its trial is passed over, with a warning', async () => {
  findGpu.mockResolvedValue(REAL);
  const seconds = async (onGpu) => (onGpu ? Promise.reject(new GpuFault('lost')) : 1);
  expect(await chooseDevice({}, monitor, { operations: Infinity, seconds })).toMatchObject({ onGpu: false });
  expect(monitor.warn.mock.calls).toEqual([[expect.stringContaining('stopped responding')]]);
});

test('a device that is asked for is used without a trial, or refused with the cause', async () => {
  findGpu.mockResolvedValue(REAL);
  expect((await chooseDevice({ device: 'cpu' }, monitor, trialAt(12))).onGpu).toBe(false);
  expect((await chooseDevice({ device: 'gpu' }, monitor, trialAt(0.1))).onGpu).toBe(true);
  findGpu.mockResolvedValue(NONE);
  await expect(chooseDevice({ device: 'gpu' }, monitor)).rejects.toThrow(NONE.reason);
});

test('batches halve twice for want of memory before the processor takes over, and other errors pass', () => {
  const after = (kind, share) => shareAfter(new GpuFault(kind), share, monitor);
  expect([after('memory', 1), after('memory', 0.5), after('memory', 0.25), after('lost', 1)]).toEqual([
    0.5,
    0.25,
    null,
    null,
  ]);
  expect(() => shareAfter(new RangeError('A fault of ours'), 1, monitor)).toThrow(RangeError);
});

test.each([
  ['llvmpipe-llvm-15-0-6-256-bits', true],
  ['microsoft-basic-render-driver', true],
  ['nvidia-rtx-a4000', false],
])('the adapter %s is software: %s', (device, isSoftware) => {
  expect(factsOf({ vendor: '', architecture: '', device, description: '' }).isSoftware).toBe(isSoftware);
});
