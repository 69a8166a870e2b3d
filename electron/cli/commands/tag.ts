import { Writable } from 'node:stream';
import type { Command } from 'commander';
import { CORE } from '../../contract/concepts/concept.ts';
import { UserError } from '../../contract/errors.ts';
import { isSameName } from '../../contract/names.ts';
import { builtInRules } from '../../engine/clinical/built-in-rules.ts';
import { formatNamed, writers } from '../../engine/formats/formats.ts';
import { audit } from '../../engine/store/safekeeping/audit.ts';
import { inspectWorkspace } from '../../engine/store/workspace-files.ts';
import type { Workspace } from '../../engine/store/workspace.ts';
import { findLooseModel } from '../../engine/workflows/models/catalogue.ts';
import { jobEvent } from '../../engine/workflows/jobs/job-events.ts';
import { checkTagging, tagJob } from '../../engine/workflows/extraction/jobs.ts';
import { readRules } from '../../engine/workflows/extraction/rules.ts';
import { openWorkspace } from '../access.ts';
import {
  addReadingOptions,
  crosswalkOption,
  exportFormatOption,
  rowsOption,
  tablesOf,
} from '../file-options.ts';
import { addLinkingOptions } from '../link-options.ts';
import { requestOf, subcommand, type Options } from '../options.ts';
import { withProgress } from '../progress.ts';
import { count, printResult, reportSkipped, say, speed } from '../terminal.ts';

/** Passes JSON Lines to standard output as one array, a line at a time. */
function jsonArray(): Writable {
  let opening = '[';
  return new Writable({
    decodeStrings: false,
    write(line: string, _, done) {
      process.stdout.write(`${opening}${line}`, done);
      opening = ',';
    },
    final(done) {
      process.stdout.write(opening === '[' ? '[]\n' : ']\n', done);
    },
  });
}

/** For its chosen concepts and its codes. A script that gives no passphrase can still tag. */
async function workspaceIfOpen(options: Options): Promise<Workspace | null> {
  if (!options.workspace || !inspectWorkspace(options.workspace).exists) return null;
  try {
    return await openWorkspace(options);
  } catch (error) {
    if (!(error instanceof UserError) || error.code !== 'passphrase-needed') throw error;
    say(
      "Warning: No passphrase was given, so the workspace's chosen concepts and vocabularies are not used.",
    );
    return null;
  }
}

async function tag(options: Options, paths: string[]): Promise<void> {
  const rules = options.rules ? readRules(String(options.rules)) : undefined;
  const request = requestOf('tag', {
    ...options,
    paths,
    rules,
    vocabularies: options.vocabulary,
    tables: tablesOf(options),
    out: options.out ?? '-',
  });
  const toFile = request.out !== '-';
  if (!toFile && options.json && request.format !== 'jsonl')
    throw new UserError(
      'usage',
      `--json and --format ${request.format} both need standard output: add --out.`,
    );
  checkTagging(request);

  const isLoose = findLooseModel(request.model) !== undefined;
  // A workspace remembers the numbers that OMOP has been given. Its rules stay those of its own models.
  const needsNumbers =
    formatNamed(writers, request.format).givesNumbers && inspectWorkspace(options.workspace ?? '').exists;
  const needsVocabulary = request.vocabularies?.some((name) => !isSameName(name, CORE));
  using workspace =
    options.workspace && (!isLoose || needsNumbers || needsVocabulary)
      ? await openWorkspace(options)
      : await workspaceIfOpen(options);
  if (isLoose) request.rules ??= builtInRules;
  const array = !toFile && options.json ? jsonArray() : null;
  const { tagFiles } = await import('../../engine/workflows/extraction/tag-files.ts');
  const out = toFile ? request.out : (array ?? process.stdout);
  const log = (patients: Set<string>): void => {
    if (workspace) audit(workspace, { ...jobEvent(tagJob, request, 'written'), patients });
  };
  const result = await withProgress(
    (monitor) => tagFiles({ workspace, monitor }, { ...request, out }, log),
    toFile || !process.stdout.isTTY,
  );
  array?.end();

  result.losses.forEach((loss) => say(`Note: ${loss}`));
  reportSkipped(result.skipped);
  if (!toFile) return;
  const whose = result.patients > 0 ? ` of ${count(result.patients, 'patient')}` : '';
  const found = `Found ${count(result.spans, 'entity', 'entities')} in ${count(result.documents, 'document')}${whose}, at ${speed(result)}.`;
  printResult(options, result, [found, `Wrote ${result.path}.`]);
}

export function addTagCommand(program: Command): void {
  addLinkingOptions(addReadingOptions(subcommand(program, 'tag', tag)))
    .description('tag files or folders, and store nothing')
    .argument('<paths...>', 'notes, or folders of them')
    .option(
      '--model <name-or-file>',
      'a built-in model, a model file, or a model in the workspace',
      'starter',
    )
    .addOption(exportFormatOption().default('jsonl'))
    .addOption(rowsOption())
    .addOption(crosswalkOption())
    .option('--out <path>', 'a file or, for a format of several files, a folder (default: standard output)')
    .option(
      '--rules <file>',
      "rules for assertion (default: those of the model's workspace, or the built-in ones)",
    );
}
