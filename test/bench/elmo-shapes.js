// Runs random weights of a published ELMo shape through export, import and `layers`.
// Usage: node test/bench/elmo-shapes.js [small|original] [threads]. With no shape, each runs in its own process.
import { execFileSync } from 'node:child_process';
import { mkdtempSync, rmSync, statSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { sealedNodeFlags } from '../../electron/contract/sealed-node.ts';
import { Random } from '../../electron/engine/common/random.ts';
import { Elmo } from '../../electron/engine/embeddings/elmo/elmo.ts';
import { readElmoFolder, writeElmoFolder } from '../../electron/engine/embeddings/elmo/files.ts';
import { presetOptions } from '../../electron/engine/embeddings/elmo/presets.ts';
import { startingWeights } from '../../electron/engine/embeddings/elmo/starting-weights.ts';
import { useDevice } from '../../electron/engine/nn/device.ts';

async function timed(label, work) {
  const started = performance.now();
  const result = await work();
  const seconds = ((performance.now() - started) / 1000).toFixed(1);
  console.log(
    `  ${label}: ${seconds} s, peak memory so far ${Math.round(process.resourceUsage().maxRSS / 1024)} MB`,
  );
  return result;
}

async function measure(shape, threads) {
  console.log(`${shape}, on ${await useDevice({ threads })} with ${threads} thread(s)`);
  const random = new Random(1);
  const letter = () => String.fromCharCode(97 + random.below(26));
  const words = Array.from({ length: 400 }, () =>
    Array.from({ length: 2 + random.below(9) }, letter).join(''),
  );
  const sentences = Array.from({ length: 64 }, () =>
    Array.from({ length: 16 }, () => words[random.below(400)]),
  );
  const options = presetOptions(shape);
  const folder = mkdtempSync(join(tmpdir(), 'chartmark-bench-'));
  try {
    const made = new Elmo(options, startingWeights(options, random));
    const [expected] = await made.layers(sentences.slice(0, 1));
    await timed('export', () => writeElmoFolder(made, folder));
    made.dispose();
    console.log(`  weights.hdf5: ${(statSync(join(folder, 'weights.hdf5')).size / 1e6).toFixed(1)} MB`);
    const imported = await timed('import', () => readElmoFolder(folder));
    const [found] = await imported.layers(sentences.slice(0, 1));
    if (found.some((value, at) => value !== expected[at])) throw new Error('The imported model differs.');
    await timed('1,024 tokens of 400 new words', () => imported.layers(sentences));
    await timed('the same, encodings cached', () => imported.layers(sentences));
  } finally {
    rmSync(folder, { recursive: true });
  }
}

const [shape, threads = '1'] = process.argv.slice(2);
if (shape) await measure(shape, Number(threads));
else {
  for (const each of ['small', 'original']) {
    execFileSync(process.execPath, [...sealedNodeFlags, import.meta.filename, each], { stdio: 'inherit' });
  }
}
