// A PostgreSQL server of the test's own, reached only by a Unix socket in its temporary folder.
import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import { chownSync, existsSync, globSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { createInterface } from 'node:readline';
import { describe } from 'vitest';
import { scratchFolder } from './shared.js';

/** Debian keeps the server's programs off the PATH. */
const programs = [...globSync('/usr/lib/postgresql/*/bin'), ...process.env.PATH.split(delimiter)].find(
  (folder) => ['initdb', 'postgres', 'psql'].every((name) => existsSync(join(folder, name))),
);

export function describeWithPostgres(name, suite) {
  if (programs) return describe(name, suite);
  const reason = 'it needs the package postgresql.';
  if (process.env.CI) throw new Error(`"${name}" cannot run: ${reason}`);
  console.warn(`Skipped "${name}": ${reason}`);
  return describe.skip(name, suite);
}

export async function startPostgres() {
  const folder = scratchFolder();
  // The server refuses to run as root.
  const [uid, gid] =
    process.getuid() === 0 ? ['-u', '-g'].map((which) => Number(execFileSync('id', [which, 'nobody']))) : [];
  if (uid) chownSync(folder, uid, gid);
  // No PG variable of the user's can lead to another server.
  const env = { PATH: process.env.PATH, LC_ALL: 'C', PGCLIENTENCODING: 'UTF8' };
  const [data, asOwner] = [join(folder, 'data'), { uid, gid, env, cwd: folder }];
  execFileSync(
    join(programs, 'initdb'),
    ['-D', data, '-U', 'site', '-A', 'trust', '-E', 'UTF8', '-N'],
    asOwner,
  );
  const server = spawn(join(programs, 'postgres'), ['-D', data, '-k', folder, '-h', '', '-F'], {
    ...asOwner,
    stdio: ['ignore', 'ignore', 'pipe'],
  });
  const ended = once(server, 'exit');
  await new Promise((ready, fail) => {
    const log = [];
    createInterface(server.stderr)
      .on('line', (line) => (line.includes('ready to accept connections') ? ready() : log.push(line)))
      .on('close', () => fail(new Error(log.join('\n'))));
  });
  const words = ['-X', '-qAt', '-v', 'ON_ERROR_STOP=1', '-h', folder, '-U', 'site', 'postgres'];
  const psql = (input, cwd) =>
    execFileSync(join(programs, 'psql'), words, { input, cwd, env, encoding: 'utf8', stdio: 'pipe' });
  return {
    psql,
    rows: (query) => JSON.parse(psql(`SELECT coalesce(json_agg(found), '[]') FROM (${query}) found`)),
    stop: () => server.kill('SIGINT') && ended,
  };
}
