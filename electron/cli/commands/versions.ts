import type { Command } from 'commander';
import { UserError } from '../../contract/errors.ts';
import { retirementNames, type NoteVersion } from '../../contract/versions.ts';
import { audit } from '../../engine/store/safekeeping/audit.ts';
import { corpusId } from '../../engine/store/corpora.ts';
import { historyOf, retiredVersions } from '../../engine/store/versions/version-lists.ts';
import type { Workspace } from '../../engine/store/workspace.ts';
import {
  linkVersions,
  listUndecided,
  restoreVersion,
  separateAll,
  separateVersion,
  versionNamed,
} from '../../engine/workflows/versions/choices.ts';
import { openWorkspace } from '../access.ts';
import { subcommand, type Options, type Run } from '../options.ts';
import { count, printResult, table } from '../terminal.ts';

const HEADER = ['Id', 'State', 'Patient', 'Date', 'Type', 'File'];

const rowOf = ({ recordId, retired, patient, date, type, source }: NoteVersion): string[] => [
  recordId,
  retired ? retirementNames[retired] : 'Counts',
  ...[patient, date, type].map((value) => value ?? ''),
  source,
];

function logView(workspace: Workspace, corpus: string, versions: NoteVersion[]): void {
  const patients = versions.map(({ patient }) => patient);
  audit(workspace, { action: 'viewed', what: `Versions in ${corpus}`, patients });
}

async function list(options: Options, id: string | undefined): Promise<void> {
  using workspace = await openWorkspace(options);
  const corpus = String(options.corpus);
  if (id !== undefined) {
    const versions = historyOf(workspace, versionNamed(workspace, corpus, id));
    logView(workspace, corpus, versions);
    return printResult(options, { versions }, table([HEADER, ...versions.map(rowOf)]));
  }
  const undecided = listUndecided(workspace, corpus, { offset: 0, limit: -1 }).rows;
  const retired = retiredVersions(workspace, corpusId(workspace, corpus));
  const paired = undecided.flatMap(({ first, second }) => [first, second]);
  const pairRows = paired.map((version, at) => [(at >> 1) + 1, ...rowOf(version)]);
  logView(workspace, corpus, [...retired, ...paired]);
  printResult(options, { retired, undecided }, [
    `Versions that do not count: ${retired.length}.`,
    ...(retired.length > 0 ? table([HEADER, ...retired.map(rowOf)]) : []),
    '',
    `Pairs that may be versions of one note: ${undecided.length}.`,
    ...(undecided.length > 0 ? table([['Pair', ...HEADER], ...pairRows]) : []),
    undecided.length > 0 && 'Both of a pair count until you use "record link" or "record separate".',
  ]);
}

async function link(options: Options, newer: string, earlier: string): Promise<void> {
  using workspace = await openWorkspace(options);
  const [documentId, earlierId] = [newer, earlier].map((name) =>
    versionNamed(workspace, String(options.corpus), name),
  );
  const remarks = linkVersions(workspace, documentId, earlierId);
  printResult(options, { id: historyOf(workspace, documentId)[0].recordId, remarks }, remarks);
}

async function separate(options: Options, names: string[]): Promise<void> {
  if (Boolean(options.all) === names.length > 0)
    throw new UserError('usage', 'Name the notes, or give --all.');
  using workspace = await openWorkspace(options);
  const corpus = String(options.corpus);
  const ids = names.map((name) => versionNamed(workspace, corpus, name));
  workspace.write(() => ids.forEach((id) => separateVersion(workspace, id)));
  const separated = options.all ? separateAll(workspace, corpus) : ids.length;
  const kept = ids.map((id) => historyOf(workspace, id)[0].recordId);
  printResult(options, { separated, ids: kept }, [
    `Kept ${count(separated, 'note')} apart${kept.length > 0 ? `, as ${kept.join(', ')}` : ''}.`,
  ]);
}

async function restore(options: Options, name: string): Promise<void> {
  using workspace = await openWorkspace(options);
  const documentId = versionNamed(workspace, String(options.corpus), name);
  const remarks = restoreVersion(workspace, documentId);
  const id = historyOf(workspace, documentId)[0].recordId;
  printResult(options, { id, remarks }, [...remarks, `It counts now, as ${id}.`]);
}

export function addVersionCommands(record: Command): void {
  const command = (name: string, run: Run, description: string): Command =>
    subcommand(record, name, run).description(description).requiredOption('--corpus <name>', 'the corpus');
  command(
    'versions',
    list,
    "list a note's versions, or those that do not count and the pairs left to decide",
  ).argument('[id]', 'the note');
  command('link', link, 'make one note the new version of another')
    .argument('<newer>', 'the note that is to count')
    .argument('<earlier>', 'the note that it replaces');
  command('separate', separate, 'keep notes apart that only share an id, or undo a replacement')
    .argument('[ids...]', 'the notes or earlier versions')
    .option('--all', 'every pair that is left to decide');
  command('restore', restore, 'make an earlier or withdrawn version the one that counts').argument(
    '<id>',
    'as "record versions" names it',
  );
}
