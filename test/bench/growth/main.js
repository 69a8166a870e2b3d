// Makes each kind of input ten times as large until it takes a noticeable time, and says how the processor time grew.
// Takes words that a case's name must hold. Exits with 1 if any case grew faster than its input.
import { UserError } from '../../../electron/contract/errors.ts';
import { fileCases } from './files.js';
import { jobCases } from './jobs.js';
import { noteCases } from './notes.js';
import { pdfCases } from './pdf.js';
import { settingCases } from './settings.js';
import { valueCases } from './values.js';
import { versionCases } from './versions.js';

const [SMALLEST, LARGEST] = [20, 200_000];
const NOTICEABLE_MS = 150;
/** Ten times the input may take this many times as long, to allow for sorting, caches and garbage. */
const MOST_RATIO = 18;

/** A case makes its input for a size, and gives the work to be timed. That may return a refusal's reason. */
async function timed(prepare, size) {
  const work = await prepare(size);
  const before = process.threadCpuUsage();
  let outcome;
  try {
    outcome = await work();
  } catch (error) {
    outcome = error instanceof UserError ? error.message : `FAILED: ${error.stack}`;
  }
  const { user, system } = process.threadCpuUsage(before);
  return { size, ms: (user + system) / 1000, refusal: typeof outcome === 'string' ? outcome : '' };
}

async function growthOf(prepare) {
  await timed(prepare, SMALLEST);
  let [small, large] = [null, await timed(prepare, SMALLEST)];
  const ratio = () => large.ms / small.ms;
  // A fixed cost can hide the growth, and one collection of garbage can feign it, so a doubtful step is taken further.
  const isSettled = () => large.ms > (ratio() > 5 && ratio() < MOST_RATIO ? 1 : 4) * NOTICEABLE_MS;
  while (large.size < LARGEST && !(small && isSettled()))
    [small, large] = [large, await timed(prepare, 10 * large.size)];
  const isTooFast =
    /^FAILED|could not be read/.test(large.refusal) || (large.ms > NOTICEABLE_MS && ratio() > MOST_RATIO);
  return { small, large, ratio: large.ms / Math.max(1, small.ms), isTooFast };
}

const wanted = process.argv.slice(2);
const cases = Object.entries({
  ...fileCases,
  ...pdfCases,
  ...noteCases,
  ...jobCases,
  ...settingCases,
  ...valueCases,
  ...versionCases,
}).filter(([name]) => wanted.length === 0 || wanted.some((words) => name.includes(words)));
for (const [name, prepare] of cases) {
  const first = await growthOf(prepare);
  // A busy machine can spoil one measurement.
  const { small, large, ratio, isTooFast } = first.isTooFast ? await growthOf(prepare) : first;
  const times = [small, large].map(({ size, ms }) => `${size} in ${ms.toFixed(0)} ms`).join(', ');
  console.log(
    `${isTooFast ? '!!' : 'ok'} ${name}: ${times} (${ratio.toFixed(0)} x) ${large.refusal.slice(0, 120)}`,
  );
  if (isTooFast) process.exitCode = 1;
}
