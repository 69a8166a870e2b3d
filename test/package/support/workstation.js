// A stand-in for an air-gapped workstation, made of Linux namespaces. It needs no root.
import { spawnSync } from 'node:child_process';
import { mkdirSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { findProgram } from '../../../build/desktop.ts';
import { projectRoot, scratchFolder } from '../../support/shared.js';
import { traced } from './trace.js';

const unshare = ['unshare', '--map-user=1000', '--map-group=1000', '--net', '--mount', '--keep-caps'];

/** Shows the package at its new place, hides the checkout, and gives up the rights that this took. */
const PREPARE = `set -e
PATH=$PATH:/usr/sbin:/sbin
ip link set lo up
mount --bind "$1" "$2"
mount -o remount,bind,ro "$2"
mount -t tmpfs none "$3"
cd "$4"
shift 4
exec setpriv --inh-caps=-all --ambient-caps=-all "$@"`;

function missingTools() {
  if (!findProgram('strace')) return 'strace is missing. Install it: apt-get install strace iproute2';
  const { status } = spawnSync(unshare[0], [...unshare.slice(1), 'true']);
  return status === 0 ? null : 'this system does not let "unshare" make user and network namespaces.';
}

/** A suite that is skipped, with the reason, where it cannot run. In CI on Linux that is a failure. */
export function describeTraced(name, suite) {
  const reason = process.platform === 'linux' ? missingTools() : 'it needs Linux.';
  if (!reason) return describe(name, suite);
  if (process.env.CI === 'true' && process.platform === 'linux') {
    return it(name, () => expect.unreachable(`Cannot run: ${reason}`));
  }
  console.warn(`Skipped "${name}": ${reason}`);
  return describe.skip(name, suite);
}

/** An ordinary user with a new home, only loopback, nothing on the PATH, and `folder` installed read-only. */
export function workstationWith(folder) {
  const disk = scratchFolder();
  const [installed, home, temporary] = ['Clinical tools', 'home', 'tmp'].map((name) => join(disk, name));
  for (const each of [installed, home, temporary]) mkdirSync(each);
  const { DISPLAY = '', XAUTHORITY = join(process.env.HOME, '.Xauthority') } = process.env;
  const variables = {
    HOME: home,
    TMPDIR: temporary,
    XDG_CACHE_HOME: join(home, '.cache'),
    PATH: join(home, 'bin'),
    DISPLAY,
    XAUTHORITY,
  };
  const wrapper = [...unshare, 'sh', '-c', PREPARE, 'sh', folder, installed, projectRoot, home];
  return {
    installed,
    home,
    temporary,
    run(command, more = {}) {
      const settings = Object.entries({ ...variables, ...more }).map(([name, value]) => `${name}=${value}`);
      return traced(['env', '-i', ...settings, ...command], wrapper);
    },
  };
}
