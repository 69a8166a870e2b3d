import { existsSync } from 'node:fs';
import { basename, extname, resolve } from 'node:path';
import type { Command } from 'commander';
import { cohortFormats, type CohortFormat } from '../../contract/cohorts/cohorts.ts';
import { criteriaIn, DEFAULT_MODEL, type CohortDefinition } from '../../contract/cohorts/definition.ts';
import { cohortTitle, stepText } from '../../contract/cohorts/wording.ts';
import { UserError } from '../../contract/errors.ts';
import { name as checkedName } from '../../contract/names.ts';
import { count as figure } from '../../contract/quantities.ts';
import { findCohort, listCohorts } from '../../engine/store/cohorts/saved.ts';
import { audit } from '../../engine/store/safekeeping/audit.ts';
import type { Workspace } from '../../engine/store/workspace.ts';
import { cohortJson, parseCohort, readCohort } from '../../engine/workflows/cohorts/definition.ts';
import { planCohort } from '../../engine/workflows/cohorts/plan.ts';
import { namedPatients, runCohort } from '../../engine/workflows/cohorts/run.ts';
import { deleteCohort, saveCohort, savedCohort } from '../../engine/workflows/cohorts/saved.ts';
import { applyPresentRules } from '../../engine/workflows/pipeline/stored-notes.ts';
import { reviewedResult, withReview } from '../../engine/workflows/review/export.ts';
import { openWorkspace, runCommandIn } from '../access.ts';
import { choice, positiveInteger, requestOf, subcommand, type Options } from '../options.ts';
import { withProgress } from '../progress.ts';
import { count, printResult, say, table } from '../terminal.ts';

function changesIn({ corpus, model }: Options): Partial<CohortDefinition> {
  return Object.fromEntries(Object.entries({ corpus, model }).filter(([, given]) => given !== undefined));
}

/** A file or, if there is none of that name, a saved cohort. */
function cohortNamed(workspace: Workspace, fileOrName: string, options: Options): CohortDefinition {
  if (existsSync(fileOrName)) return readCohort(fileOrName, changesIn(options));
  const saved = findCohort(workspace, fileOrName);
  if (saved) return parseCohort({ ...saved.definition, ...changesIn(options) });
  throw new UserError('not-found', `There is no file or saved cohort named "${fileOrName}".`);
}

function formatOf(out: string): CohortFormat {
  const ending = extname(out).slice(1).toLowerCase();
  return ending === 'xlsx' || ending === 'json' ? ending : 'csv';
}

async function run(options: Options, fileOrName: string): Promise<void> {
  const { out, format, crosswalk, cohortId } = options as Partial<Record<string, string>>;
  if (out === undefined && [format, crosswalk, cohortId].some((given) => given !== undefined))
    throw new UserError('usage', 'Say where to write the cohort, with --out.');
  using workspace = await openWorkspace(options);
  const cohort = cohortNamed(workspace, fileOrName, options);
  if (options.reviewed && !findCohort(workspace, cohort.name ?? ''))
    throw new UserError('usage', 'Only a saved cohort has a review. Give its name, and not a file.');
  const plan = planCohort(workspace, cohort);
  const request =
    out === undefined
      ? undefined
      : requestOf('cohort-export', {
          ...options,
          cohort,
          out: resolve(out),
          format: format ?? formatOf(out),
          crosswalk: crosswalk && resolve(crosswalk),
          definitionId: cohortId,
        });
  const exported = request && (await runCommandIn<'cohort-export'>(workspace, request)).result;
  const { run: found, review } = await withProgress(async (monitor) => {
    await applyPresentRules(workspace, plan.layerId, monitor);
    return withReview(workspace, await runCohort(workspace, plan, monitor), options.reviewed === true);
  });
  audit(workspace, { action: 'viewed', what: cohortTitle(cohort), patients: namedPatients(found.members) });

  const result = reviewedResult(found, review);
  if (!exported) for (const warning of result.warnings) say(`Warning: ${warning}`);
  const steps = result.attrition.map((own) => [
    stepText(own),
    own.step === 'start' ? '' : figure(own.removed),
    figure(own.patients),
  ]);
  const total = count(result.patients.length, 'patient');
  printResult(options, { ...result, ...(exported && { path: exported.path, warnings: exported.warnings }) }, [
    ...table([['Step', 'Removed', 'Patients'], ...steps]),
    '',
    exported
      ? `Wrote ${total} to ${exported.path}.`
      : [`The cohort has ${total}.`, ...result.patients].join('\n'),
  ]);
}

async function save(options: Options, file: string): Promise<void> {
  const cohort = readCohort(file, changesIn(options));
  const name = checkedName.safeParse(options.name ?? cohort.name ?? basename(file, extname(file))).data;
  if (!name) throw new UserError('usage', 'Give the cohort a name of up to 100 characters, with --name.');
  using workspace = await openWorkspace(options);
  const saved = saveCohort(workspace, { name, cohort, replace: options.replace === true });
  printResult(options, saved, [`Saved the cohort ${saved.name}.`]);
}

async function list(options: Options): Promise<void> {
  using workspace = await openWorkspace(options);
  const all = listCohorts(workspace);
  const rows = all.map(({ name, definition, savedAt }) => [
    name,
    definition.corpus,
    definition.model ?? DEFAULT_MODEL,
    criteriaIn(definition).length,
    savedAt.slice(0, 10),
  ]);
  const header = ['Cohort', 'Corpus', 'Model', 'Criteria', 'Saved'];
  printResult(options, all, rows.length > 0 ? table([header, ...rows]) : ['No cohort has been saved.']);
}

async function show(options: Options, name: string): Promise<void> {
  using workspace = await openWorkspace(options);
  const { definition } = savedCohort(workspace, name);
  printResult(options, definition, [cohortJson(definition)]);
}

async function remove(options: Options, name: string): Promise<void> {
  using workspace = await openWorkspace(options);
  deleteCohort(workspace, name);
  printResult(options, { deleted: name }, [`Deleted ${name}.`]);
}

const withSource = (command: Command): Command =>
  command
    .option('--corpus <name>', "use this corpus, and not the cohort's own")
    .option('--model <name>', `use this model's run, or "annotations"`);

export function addCohortCommands(program: Command): void {
  const cohort = program
    .command('cohort')
    .description('run, export, save, list or delete cohorts of patients');
  withSource(subcommand(cohort, 'run', run))
    .description("find a cohort's patients, and how many each criterion removes")
    .argument('<cohort>', 'a JSON file, or the name of a saved cohort')
    .option('--out <path>', 'also write the cohort to this file or, for OMOP, this folder')
    .addOption(choice('--format <format>', "by default the file's ending, or else csv", cohortFormats))
    .option('--reviewed', 'leave out the patients excluded in chart review, and take in those added')
    .option('--crosswalk <file>', 'for OMOP, a table of your own person_id for each patient')
    .option('--cohort-id <number>', 'for OMOP, the cohort_definition_id', positiveInteger)
    .addHelpText(
      'after',
      `
A cohort's file:
  {"corpus": "notes",
   "all": [{"concept": "type 2 diabetes"}, {"concept": "metformin"}, {"concept": "HbA1c", "above": 9}],
   "none": [{"concept": "chronic kidney disease"}]}`,
    );
  withSource(subcommand(cohort, 'save', save))
    .description("keep a cohort's definition in the workspace")
    .argument('<file>', 'a JSON file')
    .option('--name <name>', "a name for it (default: the one in the file, or the file's)")
    .option('--replace', 'replace a saved cohort of that name');
  subcommand(cohort, 'list', list).description('list the saved cohorts');
  subcommand(cohort, 'show', show)
    .description("print a saved cohort's definition, as its file would have it")
    .argument('<name>', 'the cohort');
  subcommand(cohort, 'delete', remove)
    .description('delete a saved cohort and its review; no note is deleted')
    .argument('<name>', 'the cohort')
    .requiredOption('--yes', 'confirm it; it cannot be undone');
}
