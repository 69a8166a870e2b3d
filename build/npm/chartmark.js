#!/usr/bin/env node
// The `chartmark` command of the npm package. Plain JavaScript, since it starts on the user's own Node.
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { handOver } from '../hand-over.js';
import { findDependency, LAUNCH_SCRIPT, workingCopy } from './working-copy.js';

/** @param {string} message */
function fail(message) {
  console.error(`Error: ${message}`);
  return process.exit(1);
}

const node = join(findDependency('node') ?? '', 'bin', process.platform === 'win32' ? 'node.exe' : 'node');
if (!existsSync(node)) {
  fail(
    'Chartmark was installed without its own Node, because install scripts were off.\n' +
      'Where you installed it, run: npm rebuild node --ignore-scripts=false (with --global if you used that)',
  );
}

try {
  const copy = workingCopy(node);
  process.env.NODE_COMPILE_CACHE ??= join(copy, 'dist/compile-cache');
  handOver(node, [join(copy, LAUNCH_SCRIPT), ...process.argv.slice(2)]);
} catch (error) {
  fail(`Chartmark could not set itself up in your cache folder. ${/** @type {Error} */ (error).message}`);
}
