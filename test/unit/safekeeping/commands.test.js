import { join } from 'node:path';
import { expect, test } from 'vitest';
import { utimesSync } from 'node:fs';
import { runCommand } from '../../support/command.js';
import { writeFiles } from '../../support/notes.js';

test('an administrator’s commands, from a lost passphrase to a restored workspace', async () => {
  const folder = writeFiles({
    'in/day.csv': 'id,patient,text\n1,p1,She has fever.\n2,p2,He takes aspirin.\n',
    'new.txt': '\uFEFFthe second one\r\n',
  });
  const at = (name) => join(folder, name);
  utimesSync(at('in/day.csv'), 0, 0);
  const variables = { CHARTMARK_WORKSPACE: at('study'), CHARTMARK_PASSPHRASE: 'the first one' };
  const json = async (line, ...paths) => {
    const { status, stdout } = await runCommand(
      [...line.split(' '), ...paths, '--json', '--threads', '1'],
      variables,
    );
    return { status, ...JSON.parse(stdout) };
  };

  await json('init');
  expect(await json('ingest --corpus c', at('in'))).toMatchObject({
    status: 0,
    extracted: [{ entities: 2 }],
  });
  variables.CHARTMARK_PASSPHRASE = (await json('recovery-key')).recoveryKey;
  expect(await json('passphrase --new-passphrase-file', at('new.txt'))).toEqual({ status: 0, changed: true });
  variables.CHARTMARK_PASSPHRASE = 'the second one';
  const [backup, unconfirmed] = await Promise.all([json('backup --out', folder), json('patient delete p1')]);
  expect(unconfirmed.status).toBe(2);
  expect(await json('patient delete p1 --yes')).toMatchObject({ deleted: 'p1', documents: 1 });

  variables.CHARTMARK_WORKSPACE = at('restored');
  expect(await json('restore', backup.path)).toMatchObject({ status: 0, createdAt: backup.createdAt });
  expect(
    await Promise.all([json('check'), json('audit verify'), json('audit list --search recovery')]),
  ).toMatchObject([
    { status: 0, documents: 2, spans: 2, problems: [] },
    { status: 0, problem: null },
    { rows: [{ what: 'By a command, with the recovery key' }, { what: 'The recovery key' }] },
  ]);
});
