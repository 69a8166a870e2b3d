import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { expect, it, vi } from 'vitest';
import { writeFiles } from '../support/notes.js';
import { chartmark, offline } from '../support/processes.js';
import { newWorkspace } from '../support/workspace.js';

it('an import of a vocabulary that is killed leaves nothing, and can be run again', async () => {
  const rows = Array.from({ length: 200_000 }, (_, at) => `T${at}\tterm ${at}\n`);
  const words = [
    'vocabulary',
    'import',
    writeFiles({ 'terms.tsv': `code\tterm\n${rows.join('')}` }),
    '--name',
    'v',
  ];
  const workspace = newWorkspace();
  const variables = { CHARTMARK_WORKSPACE: workspace.access.path };
  const tables = () => workspace.column("SELECT name FROM sqlite_schema WHERE name GLOB 'vocabulary_*'");
  const child = spawn(process.execPath, [...offline('electron/cli/main.ts'), ...words], {
    env: { ...process.env, ...variables },
    stdio: 'ignore',
  });
  await vi.waitUntil(() => tables().length > 0 && workspace.exists('SELECT 1 FROM vocabulary_1_names'), {
    timeout: 100_000,
    interval: 10,
  });
  child.kill('SIGKILL');
  await once(child, 'exit');

  const printed = async (...more) => JSON.parse((await chartmark([...more, '--json'], variables)).stdout);
  expect((await printed('vocabulary', 'list')).map(({ name }) => name)).toEqual(['core']);
  expect(tables()).toEqual([]);
  expect(await printed(...words)).toMatchObject({ names: rows.length });
});
