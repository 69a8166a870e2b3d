// Installs the dependencies if need be, then runs a TypeScript script on the project's own Node.
// Plain JavaScript with no dependencies: on a fresh clone it is all that Node 20 can run.
import { spawnSync } from 'node:child_process';
import { createHash } from 'node:crypto';
import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { handOver } from './hand-over.js';

const root = fileURLToPath(new URL('..', import.meta.url));
const node = join(root, 'node_modules/node/bin', process.platform === 'win32' ? 'node.exe' : 'node');
const stamp = join(root, 'node_modules/.installed-from');
const lockHash = createHash('sha256')
  .update(readFileSync(join(root, 'package-lock.json')))
  .digest('hex');

/** @param {string} words */
function npm(words) {
  // Standard output is kept for the command that the user asked for.
  const { status } = spawnSync(`npm ${words} --loglevel=error --no-audit --no-fund`, {
    cwd: root,
    env: { ...process.env, CHARTMARK_PASSPHRASE: undefined },
    shell: true,
    stdio: ['ignore', 2, 2],
  });
  if (status === 0) return;
  console.error(`Set-up failed: "npm ${words}" did not finish. It needs the npm registry, once.`);
  process.exit(1);
}

if (!existsSync(node) || !existsSync(stamp) || readFileSync(stamp, 'utf8') !== lockHash) {
  console.error('Setting up: installing packages (first run only).');
  npm('ci --include=dev --ignore-scripts');
  npm('rebuild node --ignore-scripts=false');
  writeFileSync(stamp, lockHash);
}

// Stripping types and compiling anew would be half of the time that a short command takes.
process.env.NODE_COMPILE_CACHE ??= join(root, 'dist/compile-cache');

const [script, ...scriptArguments] = process.argv.slice(2);
handOver(node, [join(root, script), ...scriptArguments]);
