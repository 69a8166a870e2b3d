import type { Command } from 'commander';
import type { Deletion, Erasable, Erasure } from '../../contract/safekeeping/deletion.ts';
import { UserError } from '../../contract/errors.ts';
import { listDeletions } from '../../engine/store/safekeeping/deletions.ts';
import type { Workspace } from '../../engine/store/workspace.ts';
import {
  deleteNamed,
  deleteRun,
  erase,
  erasureOf,
  type Deletable,
} from '../../engine/workflows/deletion/deletion.ts';
import {
  deletedPatient,
  deletedRecords,
  liftDeletions,
} from '../../engine/workflows/deletion/lift-deletion.ts';
import { openWorkspace } from '../access.ts';
import { subcommand, type Options, type Run } from '../options.ts';
import { count, printResult, table } from '../terminal.ts';

const CONFIRM = ['--yes', 'confirm it; it cannot be undone'] as const;

function deleting(parent: Command, description: string, what: string, run: Run): Command {
  return subcommand(parent, 'delete', run)
    .description(description)
    .argument('<name>', what)
    .requiredOption(...CONFIRM);
}

export function addDeleteCommand(parent: Command, kind: Deletable, description: string): void {
  async function remove(options: Options, name: string): Promise<void> {
    using workspace = await openWorkspace(options);
    deleteNamed(workspace, kind, name);
    printResult(options, { deleted: name }, [`Deleted ${name}.`]);
  }
  deleting(parent, description, `the ${kind}`, remove);
}

function remains({ withoutPatient, copies, learners, automaticBackups }: Erasure): (string | false)[] {
  const listed = (heading: string, lines: string[]): string[] =>
    lines.length > 0 ? [heading, ...lines.map((line) => `  ${line}`)] : [];
  return [
    withoutPatient > 0 &&
      `Passed over, for having no patient id: ${count(withoutPatient, 'note')}. If one is this patient's, use "record delete".`,
    ...listed(
      'These have the very same text, and stay:',
      copies.map(({ corpus, id }) => `${id} in ${corpus}`),
    ),
    ...listed(
      'These learned from the notes and may hold words of them. They stay until you delete them:',
      learners.map(({ kind, name }) => `the ${kind} ${name}`),
    ),
    learners.length === 0 && 'No model or embedding in this workspace learned from the notes.',
    `Earlier backups and exports still hold the notes${automaticBackups.length > 0 ? ', among them:' : '.'}`,
    ...automaticBackups.map((path) => `  ${path}`),
  ];
}

async function eraseNotes(options: Options, target: Erasable): Promise<void> {
  if (!options.yes && !options.preview)
    throw new UserError('usage', 'Add --yes to confirm it, or --preview to see what would be deleted.');
  using workspace = await openWorkspace(options);
  const erasure = (options.preview ? erasureOf : erase)(workspace, target);
  const { documents, earlierVersions, annotated, corpora } = erasure;
  const named = target.kind === 'record' ? target.ids : target.name;
  const versions = earlierVersions > 0 ? ` with ${count(earlierVersions, 'earlier version')}` : '';
  const where = target.kind === 'corpus' ? '' : `, in ${corpora.join(', ')}`;
  printResult(options, { deleted: options.preview ? null : named, ...erasure }, [
    `${options.preview ? 'Would delete' : 'Deleted'} ${[named].flat().join(', ')}: ${count(documents, 'note')}${versions}, ${annotated} annotated${where}.`,
    target.kind !== 'corpus' && `Imports skip what was deleted, until "${target.kind} allow" lifts that.`,
    erasure.choices > 0 &&
      `With them ${options.preview ? 'would go' : 'went'} the concepts chosen for ${count(erasure.choices, 'wording')} that no other note has.`,
    ...remains(erasure),
  ]);
}

function erasing(parent: Command, description: string, run: Run): Command {
  return subcommand(parent, 'delete', run)
    .description(description)
    .option(...CONFIRM)
    .option('--preview', 'only say what would be deleted, and what learned from it');
}

export function addEraseCommand(parent: Command, kind: 'corpus' | 'patient', description: string): void {
  const run: Run = (options, name: string) => eraseNotes(options, { kind, name: name.trim() });
  erasing(parent, description, run).argument(kind === 'patient' ? '<id>' : '<name>', `the ${kind}`);
}

async function allow(options: Options, find: (workspace: Workspace) => Deletion[]): Promise<void> {
  using workspace = await openWorkspace(options);
  const deletions = find(workspace);
  liftDeletions(
    workspace,
    deletions.map(({ id }) => id),
  );
  const allowed = [...new Set(deletions.map(({ name }) => name))];
  printResult(options, { allowed }, [
    `Imports take ${allowed.join(', ')} again. To bring the notes back, import or ingest their files.`,
  ]);
}

function addListCommand(parent: Command, kind: Deletion['kind']): void {
  async function list(options: Options): Promise<void> {
    using workspace = await openWorkspace(options);
    const found = listDeletions(workspace).rows.filter((deletion) => deletion.kind === kind);
    const own = found.map(({ name, corpus, at }) => ({ id: name, corpus, at }));
    const rows = own.map(({ id, corpus, at }) => [id, at.slice(0, 10), corpus ?? '']);
    printResult(options, own, table([['Id', 'Deleted on', kind === 'record' ? 'Corpus' : ''], ...rows]));
  }
  subcommand(parent, 'deleted', list).description(`list the deleted ${kind}s that imports skip`);
}

export function addPatientDeletion(patient: Command): void {
  addEraseCommand(
    patient,
    'patient',
    "delete a patient's notes from every corpus, and skip them in later imports",
  );
  addListCommand(patient, 'patient');
  const allowPatient: Run = (options, id: string) =>
    allow(options, (workspace) => [deletedPatient(workspace, id.trim())]);
  subcommand(patient, 'allow', allowPatient)
    .description("let imports take a deleted patient's notes again")
    .argument('<id>', 'the patient');
}

export function addRecordDeletion(record: Command): void {
  const remove: Run = (options, ids: string[]) =>
    eraseNotes(options, { kind: 'record', corpus: String(options.corpus), ids });
  erasing(record, 'delete single notes with all their versions, and skip them in later imports', remove)
    .argument('<ids...>', 'the notes')
    .requiredOption('--corpus <name>', 'the corpus');
  addListCommand(record, 'record');
  const allowRecords: Run = (options, ids: string[]) =>
    allow(options, (workspace) => deletedRecords(workspace, ids, options.corpus as string | undefined));
  subcommand(record, 'allow', allowRecords)
    .description('let imports take deleted notes again')
    .argument('<ids...>', 'the notes')
    .option('--corpus <name>', 'only those that were deleted from this corpus');
}

async function removeRun(options: Options, name: string): Promise<void> {
  using workspace = await openWorkspace(options);
  deleteRun(workspace, String(options.corpus), name);
  printResult(options, { deleted: name }, [`Deleted the run of ${name} on ${options.corpus}.`]);
}

export function addRunCommands(program: Command): void {
  const run = program.command('run').description('delete what a model extracted from a corpus');
  const description = "delete a run's entities; the notes, their annotations and people's corrections stay";
  deleting(run, description, 'the run, as "corpus list" names it', removeRun).requiredOption(
    '--corpus <name>',
    'the corpus',
  );
}
