import { resolve } from 'node:path';
import type { Command } from 'commander';
import { codeText, CORE, type ListedConcept } from '../../contract/concepts/concept.ts';
import { conceptSearch, vocabularyFiles, type Choice } from '../../contract/concepts/vocabularies.ts';
import { UserError } from '../../contract/errors.ts';
import { isSameName } from '../../contract/names.ts';
import { count as figure } from '../../contract/quantities.ts';
import type { Workspace } from '../../engine/store/workspace.ts';
import { searchVocabulary, viewConcept } from '../../engine/workflows/vocabularies/browse.ts';
import { listVocabularies, openVocabulary } from '../../engine/workflows/vocabularies/open.ts';
import { openWorkspace, runCommand } from '../access.ts';
import { checked, positiveInteger, subcommand, type Options } from '../options.ts';
import { withProgress } from '../progress.ts';
import { count, printResult, say, table } from '../terminal.ts';
import { addDeleteCommand } from './deletion.ts';

const listed = (heading: string, items: string[]): string | false =>
  items.length > 0 && `${heading}: ${items.join(', ')}`;
const indented = (heading: string, lines: string[]): string[] =>
  lines.length > 0 ? [`${heading}:`, ...lines.map((line) => `  ${line}`)] : [];
const headingText = ({ code, name, source }: ListedConcept): string =>
  `${name} (${code}${source ? `, ${codeText(source)}` : ''})`;
const commaSeparated = (text: string, earlier: string[] = []): string[] => [...earlier, ...text.split(',')];

/** The built-in vocabulary needs no workspace. */
const workspaceFor = async (options: Options, name: string): Promise<Workspace | null> =>
  isSameName(name, CORE) && !options.workspace ? null : openWorkspace(options);

async function preview(options: Options, files: Record<string, unknown>): Promise<void> {
  const request = checked(vocabularyFiles, files);
  const { previewVocabulary } = await import('../../engine/workflows/vocabularies/import.ts');
  const found = await withProgress((monitor) => previewVocabulary(request, monitor));
  const choices = (all: Choice[]): string[] =>
    all.length > 0
      ? table(all.map(({ name, rows, chosen }) => [name, count(rows, 'row'), chosen ? '' : 'not chosen']))
      : [];
  printResult(options, found, [
    `${found.description}, from ${found.files.join(', ')}.`,
    ...indented('Sources', choices(found.sources)),
    ...indented('Languages', choices(found.languages)),
    ...indented('First concepts', found.examples.map(headingText)),
  ]);
}

async function importFiles(options: Options, path: string): Promise<void> {
  const files = { path: resolve(path), sources: options.source, languages: options.language };
  if (options.preview) return preview(options, files);
  if (options.name === undefined) throw new UserError('usage', 'Name the vocabulary with --name.');
  const result = await runCommand('vocabulary-import', { ...options, ...files });
  printResult(options, result, [
    `Imported ${result.name} (${result.description}): ${count(result.concepts, 'concept')}, ${count(result.names, 'name')} and ${count(result.links, 'link')} to parents.`,
    listed('Sources', result.sources),
    listed('Languages', result.languages),
    listed('Codes in', result.systems),
    ...indented(
      'Left out',
      result.leftOut.map(({ reason, count }) => `${reason}: ${figure(count)}`),
    ),
  ]);
}

async function list(options: Options): Promise<void> {
  using workspace = await workspaceFor(options, CORE);
  const all = listVocabularies(workspace);
  const rows = all.map(({ name, concepts, names, description }) => [
    name,
    figure(concepts),
    figure(names),
    description,
  ]);
  printResult(options, all, table([['Vocabulary', 'Concepts', 'Names', 'Description'], ...rows]));
}

async function search(options: Options, name: string, words: string[]): Promise<void> {
  const request = checked(conceptSearch, { name, words: words.join(' '), limit: options.limit });
  using workspace = await workspaceFor(options, name);
  const vocabulary = openVocabulary(workspace, name);
  const found = searchVocabulary(workspace, request);
  const rows = found.map(({ code, name, kind, source, matched }) => [
    code,
    source ? `${name} (${codeText(source)})` : name,
    kind ?? '',
    matched === name ? '' : matched,
  ]);
  printResult(
    options,
    found.map(({ code, matched }) => ({ ...vocabulary.concept(code), matched })),
    rows.length > 0
      ? table([['Code', 'Name', 'Kind', 'Found as'], ...rows])
      : ['No concept has these words.'],
  );
  if (found.length === request.limit)
    say(`These are the first ${request.limit}. Add words, or raise --limit.`);
}

async function show(options: Options, name: string, code: string): Promise<void> {
  using workspace = await workspaceFor(options, name);
  const concept = viewConcept(workspace, { name, code });
  const { kind, omop, children, childCount } = concept;
  printResult(options, concept, [
    headingText(concept),
    kind && `Kind: ${kind}`,
    listed('Codes', concept.codes.map(codeText)),
    listed('Classified under', concept.broaderCodes.map(codeText)),
    listed('Standard OMOP concepts', omop?.standardIds.map(String) ?? []),
    ...indented(
      'Other names',
      concept.synonyms.map(({ text, role }) => (role === 'synonym' ? text : `${text} (${role})`)),
    ),
    ...indented('Parents', concept.parents.map(headingText)),
    ...indented('Children', children.map(headingText)),
    childCount > children.length && `  and ${figure(childCount - children.length)} more`,
    ...indented(
      'In other vocabularies',
      concept.equivalents.map((same) => `${same.vocabulary}: ${headingText(same)}`),
    ),
  ]);
}

export function addVocabularyCommands(program: Command): void {
  const vocabulary = program.command('vocabulary').description('import, list, search or delete vocabularies');
  subcommand(vocabulary, 'import', importFiles)
    .description('add Athena, UMLS, RxNorm, SNOMED CT, LOINC, ICD-10-CM, OBO or a spreadsheet of terms')
    .argument('<path>', 'a folder, a file or a ZIP archive')
    .option('--name <name>', 'a name for the vocabulary')
    .option('--source <names...>', 'only these sources (default: all)', commaSeparated)
    .option('--language <names...>', 'only these languages (default: English, if it has any)', commaSeparated)
    .option('--preview', 'only say what it is, and list its sources and languages');
  subcommand(vocabulary, 'list', list).description("list the built-in vocabulary and the workspace's");
  subcommand(vocabulary, 'search', search)
    .description('find concepts by the words of any of their names, or by a code')
    .argument('<name>', 'the vocabulary')
    .argument('<words...>', 'words, their beginnings, or a code')
    .option('--limit <count>', 'how many concepts to list', positiveInteger, 20);
  subcommand(vocabulary, 'show', show)
    .description("show a concept's names, codes, parents and children")
    .argument('<name>', 'the vocabulary')
    .argument('<code>', 'the concept');
  addDeleteCommand(vocabulary, 'vocabulary', 'delete an imported vocabulary');
}
