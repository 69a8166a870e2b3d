import { mkdtempDisposableSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import type { Command } from 'commander';
import { Workspace } from '../../engine/store/workspace.ts';
import { performHere } from '../../engine/workflows/jobs/perform.ts';
import type { Driver } from '../../self-test/main-job.ts';
import { demand, runChecks, type Check } from '../../self-test/report.ts';
import { requestOf, subcommand, type Options } from '../options.ts';
import { EXIT } from '../terminal.ts';

const network: Check = {
  name: 'Network',
  async run() {
    const blocked = process.permission?.has('net') === false;
    return demand(blocked, blocked ? 'Node refuses all sockets' : 'Node was started without its block');
  },
};

async function selfTest({ json, device }: Options): Promise<void> {
  const { mainJobChecks } = await import('../../self-test/main-job.ts');
  using held = new DisposableStack();
  const { path: folder } = held.use(mkdtempDisposableSync(join(tmpdir(), 'chartmark-self-test-')));
  let workspace: Workspace;
  const driver: Driver = {
    async createWorkspace(path, passphrase) {
      workspace = held.use(Workspace.create(path, passphrase));
    },
    async run(kind, fields) {
      const { result, error } = await performHere(workspace, requestOf(kind, { ...fields, device }));
      if (!result) throw new Error(error?.message ?? 'It was cancelled.');
      return result;
    },
  };
  const report = await runChecks([network, ...mainJobChecks(driver, folder)], json ? () => {} : console.log);
  if (json) console.log(JSON.stringify(report));
  if (!report.passed) process.exitCode = EXIT.failed;
}

export function addSelfTestCommand(program: Command): void {
  subcommand(program, 'self-test', selfTest).description(
    'check this installation: import, train, extract, export and back up invented notes',
  );
}
