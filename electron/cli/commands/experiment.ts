import { resolve } from 'node:path';
import { Argument, type Command } from 'commander';
import { templateFacts, templateRequest, templates } from '../../contract/learning/experiment-plan.ts';
import {
  ANNOTATIONS_CHANGED,
  designText,
  forecastText,
  leakText,
  reportFormats,
  type ExperimentResults,
} from '../../contract/learning/experiments.ts';
import { experimentTables } from '../../engine/reports/experiment-tables.ts';
import { listExperiments } from '../../engine/store/experiments/experiments.ts';
import { readPlan, writePlan } from '../../engine/workflows/experiments/plan-files.ts';
import { experimentResults } from '../../engine/workflows/experiments/results.ts';
import { openWorkspace, runCommand, runCommandIn } from '../access.ts';
import { choice, requestOf, subcommand, type Options, type Run } from '../options.ts';
import { count, EXIT, printResult, say, table, tableLines } from '../terminal.ts';
import { addDeleteCommand } from './deletion.ts';

function resultLines(results: ExperimentResults): string[] {
  const { name, arms, findings, leaks } = results;
  return [
    `${name}: ${designText(results)}`,
    ...experimentTables(results)
      .filter(({ id }) => id !== 'labels' && id !== 'details')
      .flatMap(tableLines),
    '',
    ...findings,
    ...(results.annotationsChanged ? [`Warning: ${ANNOTATIONS_CHANGED}`] : []),
    ...leaks.map((leak) => `Warning: ${leakText(leak, arms.length)}`),
    ...arms.flatMap((arm) =>
      arm.failures.map(({ seed, message }) => `Failed: "${arm.name}", seed ${seed}: ${message}`),
    ),
  ];
}

async function run(options: Options, file: string): Promise<void> {
  const plan = readPlan(resolve(file));
  using workspace = await openWorkspace(options);
  const { forecast } = await import('../../engine/workflows/experiments/forecast.ts');
  const expected = await forecast(workspace, plan, options);
  if (options.dryRun) return printResult(options, expected, [forecastText(expected)]);
  say(forecastText(expected));
  const { result } = await runCommandIn(workspace, requestOf('experiment', { ...options, plan }));
  const results = experimentResults(workspace, plan.name);
  printResult(options, { ...results, warnings: result.warnings }, resultLines(results));
  if (result.failed > 0) process.exitCode = EXIT.skippedSome;
}

async function template(options: Options, name: string): Promise<void> {
  const request = templateRequest.parse({ ...options, template: name });
  using workspace = await openWorkspace(options);
  const { planFromTemplate } = await import('../../engine/workflows/experiments/templates/template.ts');
  const plan = planFromTemplate(workspace, request);
  if (options.out === undefined) return printResult(options, plan, [JSON.stringify(plan, null, 2)]);
  const path = resolve(String(options.out));
  await writePlan(plan, { out: path, overwrite: options.overwrite === true });
  printResult(options, { path }, [`Wrote ${path}. Edit it if you like, and give it to "experiment run".`]);
}

async function list(options: Options): Promise<void> {
  using workspace = await openWorkspace(options);
  const experiments = listExperiments(workspace);
  const rows = experiments.map(({ name, corpus, runs, done, failed }) => [name, corpus, runs, done, failed]);
  printResult(options, experiments, table([['Experiment', 'Corpus', 'Runs', 'Done', 'Failed'], ...rows]));
}

async function show(options: Options, name: string): Promise<void> {
  using workspace = await openWorkspace(options);
  const results = experimentResults(workspace, name, options.baseline as string | undefined);
  printResult(options, results, resultLines(results));
}

async function report(options: Options, experiment: string): Promise<void> {
  const result = await runCommand('experiment-report', {
    ...options,
    experiment,
    out: resolve(String(options.out)),
  });
  const isFile = result.files[0] === result.path;
  printResult(options, result, [
    `Wrote ${isFile ? '' : `${count(result.files.length, 'file')} in `}${result.path}.`,
  ]);
}

async function adopt(options: Options, experiment: string): Promise<void> {
  const result = await runCommand('experiment-adopt', { ...options, experiment });
  printResult(options, result, [
    `${result.retrained ? 'Trained on all of the notes, and kept' : `Kept seed ${result.seed}`} as the model ${result.name}. Extract with --model ${result.name}.`,
  ]);
}

export function addExperimentCommands(program: Command): void {
  const experiment = program
    .command('experiment')
    .description('compare strategies over several seeds, with statistics');
  const named = (verb: string, act: Run, description: string): Command =>
    subcommand(experiment, verb, act).description(description).argument('<name>', 'the experiment');
  const baseline = ['--baseline <arm>', "the arm to test the others against (default: the plan's)"] as const;
  subcommand(experiment, 'template', template)
    .description('write a ready-made plan for your corpora')
    .addArgument(new Argument('<template>', 'which').choices(templates))
    .requiredOption('--corpus <name>', 'the annotated corpus')
    .option('--text <corpus>', 'your own notes, for embeddings (default: the corpus)')
    .option('--general <corpus>', 'general text, such as Wikipedia')
    .option('--large <corpus>', 'a large medical corpus, such as PubMed')
    .option('--sources <corpora...>', 'annotated corpora to transfer from, the likeliest to help first')
    .option('--out <file>', 'where to write it (default: standard output)')
    .addHelpText('after', `\n${table(templates.map((name) => [name, templateFacts[name].asks])).join('\n')}`);
  subcommand(experiment, 'run', run)
    .description('run a plan; run again, or with more arms or seeds, it does only what is missing')
    .argument('<plan>', 'a JSON file')
    .option('--dry-run', 'only check the plan, and give its run count and estimated time');
  subcommand(experiment, 'list', list).description("list the workspace's experiments");
  named('show', show, 'print the results so far').option(...baseline);
  named('report', report, 'write a self-contained HTML report, or its tables or charts')
    .requiredOption('--out <path>', 'a file for html, and otherwise a folder')
    .addOption(
      choice(
        '--format <format>',
        'html by default; csv and latex are the tables, svg the charts',
        reportFormats,
      ),
    )
    .option('--with-text', "quote the winner's errors from the notes, which makes the report patient data")
    .option(...baseline);
  named('adopt', adopt, "keep an arm's best model or, after cross-validation, train it on all of the notes")
    .requiredOption('--arm <arm>', 'the arm')
    .requiredOption('--name <name>', 'a name for the model');
  addDeleteCommand(experiment, 'experiment', 'delete an experiment; its embeddings and source models stay');
}
