// The `chartmark` command of a package: a script that starts the package's own Node, with no network.
import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { offlineEnvironment, offlineNodeFlags } from '../../electron/contract/offline-node.ts';

const variables = Object.entries(offlineEnvironment({}));

function shellScript(): string {
  return [
    '#!/bin/sh',
    'command=$(command -p readlink -f -- "$0")',
    'engine=${command%/bin/*}/engine',
    ...variables.map(([name, value]) =>
      value === undefined ? `unset ${name}` : `export ${name}='${value}'`,
    ),
    `exec "$engine/node_modules/node/bin/node" ${offlineNodeFlags.map((flag) => `'${flag}'`).join(' ')} \\`,
    '  "$engine/electron/cli/main.ts" "$@"',
    '',
  ].join('\n');
}

function batchFile(): string {
  const engine = String.raw`%~dp0..\engine`;
  return [
    '@echo off',
    'setlocal',
    ...variables.map(([name, value]) => `set "${name}=${value ?? ''}"`),
    String.raw`"${engine}\node_modules\node\bin\node.exe" ${offlineNodeFlags.join(' ')} "${engine}\electron\cli\main.ts" %*`,
    'exit /b %errorlevel%',
    '',
  ].join('\r\n');
}

export function writeCommand(resources: string): void {
  const folder = join(resources, 'bin');
  mkdirSync(folder);
  if (process.platform === 'win32') writeFileSync(join(folder, 'chartmark.cmd'), batchFile());
  else writeFileSync(join(folder, 'chartmark'), shellScript(), { mode: 0o755 });
}
