// `npm run bench`: speed and memory, each beside its peer in the same run, as Markdown.
import { spawnSync } from 'node:child_process';
import { existsSync, mkdtempSync, rmSync } from 'node:fs';
import { availableParallelism, cpus, loadavg, tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { Argument, program } from 'commander';
import { setUpEngine } from '../../../build/setup/engine.ts';
import { choice, number, positiveInteger } from '../../../electron/cli/options.ts';
import { Bench } from './bench.js';
import { sections } from './sections.js';

/** npm moves to the project's root, but a path is meant from where the user typed it. */
const typedPath = (path) => resolve(process.env.INIT_CWD ?? '', path);

const names = Object.keys(sections);
program
  .name('npm run bench --')
  .description('Measures speed and peak memory, and prints Markdown. Run it on an idle machine.')
  .addArgument(new Argument('[sections...]', 'what to measure; by default everything').choices(names))
  .requiredOption('--data <folder>', 'the data folder that docs/public-data.md describes', typedPath)
  .option('--python <path>', 'a Python with PyTorch and gensim; without it no peer is run')
  .option('--peers <folder>', "the peers' scripts, which --python runs", typedPath)
  .addOption(
    choice('--device <device>', 'where networks run; peers stay on the CPU', ['cpu', 'gpu', 'wasm']).default(
      'cpu',
    ),
  )
  .option('--threads <count>', 'cores for both sides', positiveInteger, availableParallelism())
  .option('--epochs <count>', 'epochs of tagger training', positiveInteger, 2)
  .option('--share <share>', 'how much of each corpus to use, for a quick trial', number, 1)
  .parse();

const options = program.opts();
if (!(options.share > 0 && options.share <= 1)) program.error('--share must be above 0 and at most 1.');
if (!existsSync(options.data)) program.error(`There is no folder ${options.data}.`);
if (options.python && !options.peers) program.error('--python needs --peers.');
if (options.python?.includes('/')) options.python = typedPath(options.python);
if (options.python && spawnSync(options.python, ['-c', 'import gensim, torch']).status !== 0)
  program.error(`${options.python} is not a Python with PyTorch and gensim.`);

await setUpEngine();
const scratch = mkdtempSync(join(tmpdir(), 'chartmark-bench-'));
try {
  const { threads, device, share } = options;
  const part = share < 1 ? ` Only ${share} of each corpus was used.` : '';
  console.log(
    `${cpus()[0].model}, ${threads} threads, device ${device}, Node ${process.versions.node}.` +
      ` The load was ${loadavg()[0].toFixed(1)} at the start.${part}`,
  );
  const bench = new Bench(scratch, options);
  for (const name of program.args.length > 0 ? program.args : names)
    console.log(`\n${sections[name](bench)}`);
} finally {
  rmSync(scratch, { recursive: true, force: true });
}
