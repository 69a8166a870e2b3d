// Prints the best speed of a large matrix product, in billions of operations a second. Takes a device and threads.
import { Random } from '../../../electron/engine/common/random.ts';
import { Graph } from '../../../electron/engine/onnx/graph.ts';
import { quantisedUnits, unitProduct } from '../../../electron/engine/onnx/quantise.ts';
import { openSession, tensor } from '../../../electron/engine/onnx/runtime.ts';

const CPU_SIZE = 1536;
/** A fast GPU needs the largest to be kept busy, and a slow one would take minutes over it. */
const GPU_SIZES = [512, 1024, 2048, 4096];
const MILLISECONDS = 2000;

const [device, threads] = [process.argv[2], Number(process.argv[3])];
const operations = (size) => 2 * size ** 3;
const square = (size) => new Random(0).uniformArray(size * size, 1);

async function bestSpeed(size, multiply) {
  await multiply();
  let least = Infinity;
  const end = performance.now() + MILLISECONDS;
  while (performance.now() < end) {
    const started = performance.now();
    await multiply();
    least = Math.min(least, performance.now() - started);
  }
  return operations(size) / least / 1e6;
}

async function onCpu(precision, size) {
  const [graph, values] = [new Graph(), square(size)];
  const rows = quantisedUnits(graph, graph.input('rows'), precision);
  // Only one row comes back, so that copying is not timed.
  const product = unitProduct(graph, rows, values, size, precision);
  graph.output(graph.op('Gather', [product, graph.integers(0)]), { name: 'row' });
  const session = await openSession(graph.toModel(), threads);
  const speed = await bestSpeed(size, () => session.run({ rows: tensor(values, [size, size]) }));
  await session.release();
  return speed;
}

async function onGpu() {
  const tf = await import('@tensorflow/tfjs');
  await (await import('../../../electron/engine/nn/device.ts')).useDevice({ device: 'gpu' });
  let best = 0;
  for (const size of GPU_SIZES) {
    const matrix = tf.tensor2d(square(size), [size, size]);
    const speed = await bestSpeed(size, async () => {
      const corner = tf.tidy(() => tf.slice(tf.matMul(matrix, matrix), [0, 0], [1, 1]));
      await corner.data();
      corner.dispose();
    });
    best = Math.max(best, speed);
    if (operations(2 * size) / (1e6 * best) > MILLISECONDS) break;
  }
  return best;
}

const limit = { float32: await onCpu('float32', CPU_SIZE), int8: await onCpu('int8', CPU_SIZE) };
if (device === 'gpu') limit.gpu = await onGpu();
// An open GPU would keep the process alive.
process.stdout.write(JSON.stringify(limit), () => process.exit());
