import type { Command } from 'commander';
import { audit } from '../../engine/store/safekeeping/audit.ts';
import { Workspace } from '../../engine/store/workspace.ts';
import { locationWarnings } from '../../engine/workflows/safekeeping/opening-warnings.ts';
import { openWorkspace, passphraseOf, workspacePath } from '../access.ts';
import { subcommand, type Options } from '../options.ts';
import { count, EXIT, printResult, say, table } from '../terminal.ts';

async function init(options: Options): Promise<void> {
  const folder = workspacePath(options);
  using workspace = Workspace.create(folder, options.encryption ? await passphraseOf(options, true) : null);
  audit(workspace, { action: 'opened', what: 'A new workspace, by a command' });
  const { path, key } = workspace.access;
  const warnings = locationWarnings(path);
  warnings.forEach((warning) => say(`Warning: ${warning}`));
  printResult(options, { path, encrypted: key !== null, warnings }, [
    `Created an ${key ? 'encrypted' : 'unencrypted'} workspace in ${path}.`,
    key !== null &&
      'A lost passphrase cannot be reset. "chartmark recovery-key" makes a key that would serve in its place.',
  ]);
}

async function doctor(options: Options): Promise<void> {
  using opened = options.workspace ? await openWorkspace(options) : null;
  const found = await (await import('../../engine/workflows/diagnose.ts')).diagnose(opened, options);
  const { workspace } = found;
  const state =
    workspace &&
    `${workspace.encrypted ? 'encrypted' : 'not encrypted'}, format ${workspace.formatVersion}, ${count(workspace.documents, 'document')}`;
  printResult(options, found, [
    `Chartmark ${found.version} on Node ${found.node}`,
    `Device in use: ${found.device ?? 'none'} (${count(found.threads, 'thread')}). ${found.reason}`,
    ...table(
      found.devices.map(({ name, available, detail }) => [
        `  ${name}`,
        available ? 'available' : 'unavailable',
        detail,
      ]),
    ),
    `Network: ${found.networkBlocked ? 'Node refuses all sockets to this process' : 'NOT blocked, because this process was started without its launcher'}`,
    `Workspace: ${workspace ? `${workspace.path} (${state})` : 'none named'}`,
    workspace?.problems.length === 0 && '  No damage found.',
    ...(workspace?.problems ?? []).map((problem) => `  Damage: ${problem}`),
  ]);
  if (!found.device || workspace?.problems.length) process.exitCode = EXIT.failed;
}

export function addWorkspaceCommands(program: Command): void {
  subcommand(program, 'init', init)
    .description('create a workspace: the folder that holds notes, annotations and models')
    .option('--no-encryption', 'leave it readable by anyone who can read the folder');
  subcommand(program, 'doctor', doctor).description(
    'name the devices found, the one in use and why, and check the workspace',
  );
}
