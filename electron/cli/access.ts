import { readFileSync } from 'node:fs';
import { UserError } from '../contract/errors.ts';
import type { JobKind, JobResults } from '../contract/jobs.ts';
import { decode } from '../engine/formats/decode.ts';
import { inspectWorkspace, Workspace } from '../engine/store/workspace.ts';
import { performHere } from '../engine/workflows/perform.ts';
import { requestOf, type GlobalOptions, type Options } from './options.ts';
import { ProgressDisplay } from './progress.ts';

export function workspacePath({ workspace }: GlobalOptions): string {
  if (!workspace)
    throw new UserError(
      'usage',
      'Name a workspace with --workspace or CHARTMARK_WORKSPACE. "chartmark init" makes one.',
    );
  return workspace;
}

/** Never from an argument, which other users of the machine can read. */
export async function passphraseOf({ passphraseFile }: GlobalOptions, isNew = false): Promise<string> {
  if (passphraseFile !== undefined)
    return decode(readFileSync(passphraseFile), 'utf-8').text.split(/\r?\n/)[0];
  if (process.env.CHARTMARK_PASSPHRASE) return process.env.CHARTMARK_PASSPHRASE;
  if (!process.stdin.isTTY) {
    throw new UserError(
      'passphrase-needed',
      'A passphrase is needed. Set CHARTMARK_PASSPHRASE, or use --passphrase-file.',
    );
  }
  const { default: password } = await import('@inquirer/password');
  const ask = (message: string): Promise<string> =>
    password({ message }, { output: process.stderr }).catch(() =>
      Promise.reject(new UserError('cancelled', 'Cancelled.')),
    );
  const passphrase = await ask(isNew ? 'New passphrase (it cannot be recovered):' : 'Passphrase:');
  if (isNew && passphrase !== (await ask('The same again:')))
    throw new UserError('bad-input', 'The two passphrases differ.');
  return passphrase;
}

export async function openWorkspace(options: GlobalOptions): Promise<Workspace> {
  const path = workspacePath(options);
  const { exists, encrypted } = inspectWorkspace(path);
  if (!exists)
    throw new UserError('no-workspace', `There is no workspace in ${path}. "chartmark init" makes one.`);
  return Workspace.open(path, encrypted ? await passphraseOf(options) : undefined);
}

type Afterwards = (workspace: Workspace, jobId: number) => void;
export type Finished<Kind extends JobKind> = JobResults[Kind] & { warnings: string[] };

/** Runs a command as a job of the workspace, where the window can watch or cancel it too. */
export async function runCommandIn<Kind extends JobKind>(
  workspace: Workspace,
  kind: Kind,
  options: Options,
  afterwards?: Afterwards,
): Promise<Finished<Kind>> {
  const request = requestOf(kind, options);
  const job = await (async () => {
    using display = new ProgressDisplay();
    const ended = await performHere(workspace, request, display);
    display.onState({ ...ended, progress: null });
    return ended;
  })();
  if (job.error) throw new UserError(job.error.code, job.error.message);
  if (!job.result)
    throw new UserError(
      'cancelled',
      'Cancelled. Run the same command again to go on from whatever was saved.',
    );
  afterwards?.(workspace, job.id);
  return { ...job.result, warnings: job.warnings };
}

export async function runCommand<Kind extends JobKind>(
  kind: Kind,
  options: Options,
  afterwards?: Afterwards,
): Promise<Finished<Kind>> {
  // A wrong flag is refused before the passphrase is asked for.
  requestOf(kind, options);
  using workspace = await openWorkspace(options);
  return await runCommandIn(workspace, kind, options, afterwards);
}
