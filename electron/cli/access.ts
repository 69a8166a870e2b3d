import { readFileSync } from 'node:fs';
import { UserError } from '../contract/errors.ts';
import type { JobKind, JobResults, RequestOf } from '../contract/jobs.ts';
import { takePassphrase } from '../contract/offline-node.ts';
import { failureOf } from '../engine/common/failures.ts';
import { decode } from '../engine/formats/decode.ts';
import { audit } from '../engine/store/safekeeping/audit.ts';
import { logFailedUnlocks } from '../engine/store/keys/failed-unlocks.ts';
import { inspectWorkspace } from '../engine/store/workspace-files.ts';
import { openUnlocked, gainAccess, type GainedAccess } from '../engine/store/keys/unlock.ts';
import type { Workspace } from '../engine/store/workspace.ts';
import { removeLeftovers } from '../engine/workflows/safekeeping/leftovers.ts';
import { openingWarnings } from '../engine/workflows/safekeeping/opening-warnings.ts';
import { performHere } from '../engine/workflows/jobs/perform.ts';
import { requestOf, type GlobalOptions, type Options } from './options.ts';
import { ProgressDisplay } from './progress.ts';
import { say } from './terminal.ts';

/** Taken as the command starts, so that no process which it starts inherits it. */
const passphraseInEnvironment = takePassphrase(process.env);

export function workspacePath({ workspace }: GlobalOptions): string {
  if (!workspace)
    throw new UserError(
      'usage',
      'Name a workspace with --workspace or CHARTMARK_WORKSPACE. "chartmark init" makes one.',
    );
  return workspace;
}

export function firstLineOf(file: string): string {
  return decode(readFileSync(file), 'utf-8').text.split(/\r?\n/)[0];
}

export async function askPassphrase(isNew: boolean): Promise<string> {
  const { default: password } = await import('@inquirer/password');
  const ask = (message: string): Promise<string> =>
    password({ message }, { output: process.stderr }).catch(() =>
      Promise.reject(new UserError('cancelled', 'Cancelled.')),
    );
  const passphrase = await ask(isNew ? 'New passphrase:' : 'Passphrase:');
  if (isNew && passphrase !== (await ask('The same again:')))
    throw new UserError('bad-input', 'The two passphrases differ.');
  return passphrase;
}

/** Never from an argument, which other users of the machine can read. */
export async function passphraseOf({ passphraseFile }: GlobalOptions, isNew = false): Promise<string> {
  if (passphraseFile !== undefined) return firstLineOf(passphraseFile);
  if (passphraseInEnvironment) return passphraseInEnvironment;
  if (process.stdin.isTTY) return askPassphrase(isNew);
  throw new UserError(
    'passphrase-needed',
    'A passphrase is needed. Set CHARTMARK_PASSPHRASE, or use --passphrase-file.',
  );
}

/** A full disk or a damaged log must not keep someone from checking the workspace. */
function recordOpening(workspace: Workspace, what: string): void {
  try {
    logFailedUnlocks(workspace);
    audit(workspace, { action: 'opened', what });
    removeLeftovers(workspace);
  } catch (error) {
    say(`Warning: This opening may not be in the audit log. ${failureOf(error).message}`);
  }
}

export async function unlock(options: GlobalOptions): Promise<{ access: GainedAccess; passphrase?: string }> {
  const path = workspacePath(options);
  const { exists, encrypted } = inspectWorkspace(path);
  if (!exists && !encrypted)
    throw new UserError('no-workspace', `There is no workspace in ${path}. "chartmark init" makes one.`);
  const passphrase = exists && encrypted ? await passphraseOf(options) : undefined;
  return { access: gainAccess(path, passphrase), passphrase };
}

export async function openWithPassphrase(
  options: GlobalOptions,
): Promise<{ workspace: Workspace; passphrase?: string }> {
  const { access, passphrase } = await unlock(options);
  const workspace = openUnlocked(access);
  for (const warning of openingWarnings(workspace)) say(`Warning: ${warning}`);
  recordOpening(workspace, `By a command${access.by === 'recovery key' ? ', with the recovery key' : ''}`);
  return { workspace, passphrase };
}

export async function openWorkspace(options: GlobalOptions): Promise<Workspace> {
  return (await openWithPassphrase(options)).workspace;
}

type Finished<Kind extends JobKind> = JobResults[Kind] & { warnings: string[] };

/** Runs a command as a job of the workspace, where the window can watch or cancel it too. */
export async function runCommandIn<Kind extends JobKind>(
  workspace: Workspace,
  request: RequestOf<Kind> & { kind: Kind },
): Promise<{ jobId: number; result: Finished<Kind> }> {
  using display = new ProgressDisplay();
  const job = await performHere<Kind>(workspace, request, display);
  display.onState({ ...job, progress: null });
  if (job.error) throw new UserError(job.error.code, job.error.message);
  if (job.result) return { jobId: job.id, result: { ...job.result, warnings: job.warnings } };
  throw new UserError('cancelled', 'Cancelled. Run the same command again to go on from whatever was saved.');
}

export async function runCommand<Kind extends JobKind>(
  kind: Kind,
  options: Options,
): Promise<Finished<Kind>> {
  // A wrong flag is refused before the passphrase is asked for.
  const request = requestOf(kind, options);
  using workspace = await openWorkspace(options);
  return (await runCommandIn<Kind>(workspace, request)).result;
}
