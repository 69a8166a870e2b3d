import type { Command } from 'commander';
import type { CohortPatient, Mention, SavedCohort } from '../../contract/cohorts/cohorts.ts';
import {
  decisionRequest,
  MISSES_AT_FIRST,
  outcomeOfReview,
  precisionText,
  reviewSample,
  type Chart,
  type Miss,
  type MissedWords,
  type Review,
  type ReviewRow,
  type ReviewSummary,
} from '../../contract/cohorts/review.ts';
import { UserError } from '../../contract/errors.ts';
import type { Monitor } from '../../engine/common/monitor.ts';
import { sampleOf } from '../../engine/store/review/decisions.ts';
import { audit } from '../../engine/store/safekeeping/audit.ts';
import type { Workspace } from '../../engine/store/workspace.ts';
import { planCohort, type CohortPlan } from '../../engine/workflows/cohorts/plan.ts';
import { namedPatients, runCohort } from '../../engine/workflows/cohorts/run.ts';
import { savedCohort } from '../../engine/workflows/cohorts/saved.ts';
import { applyPresentRules } from '../../engine/workflows/pipeline/stored-notes.ts';
import { chartOf, patientNamed } from '../../engine/workflows/review/chart.ts';
import { chooseSample, decide, undoDecision } from '../../engine/workflows/review/decisions.ts';
import { findMisses } from '../../engine/workflows/review/misses.ts';
import { CohortReview } from '../../engine/workflows/review/review.ts';
import { openWorkspace } from '../access.ts';
import { checked, positiveInteger, subcommand, type Options } from '../options.ts';
import { withProgress } from '../progress.ts';
import { count, printResult, say, table } from '../terminal.ts';

const VERDICTS = new Map([
  ['include', 'included'],
  ['exclude', 'excluded'],
  ['unsure', 'unsure'],
  ['clear', null],
]);

async function currentPlan(workspace: Workspace, saved: SavedCohort, monitor: Monitor): Promise<CohortPlan> {
  const plan = planCohort(workspace, saved.definition);
  await applyPresentRules(workspace, plan.layerId, monitor);
  return plan;
}

async function openReview(workspace: Workspace, name: string): Promise<CohortReview> {
  const saved = savedCohort(workspace, name);
  const { run } = await withProgress(async (monitor) => ({
    run: await runCohort(workspace, await currentPlan(workspace, saved, monitor), monitor),
  }));
  return new CohortReview(workspace, saved, run);
}

function logView(workspace: Workspace, name: string, patients: CohortPatient[]): void {
  audit(workspace, {
    action: 'viewed',
    what: `The review of the cohort ${name}`,
    patients: namedPatients(patients),
  });
}

function summaryLines(summary: ReviewSummary): string[] {
  const { found, sample, sampled, reviewed, warnings } = summary;
  const { patients, included, excluded, unsure } = sampled;
  for (const warning of warnings) say(`Warning: ${warning}`);
  return [
    `The criteria find ${count(found, 'patient')}.`,
    `To review: ${patients < found ? `a random sample of ${patients}` : 'all of them, in a random order'} (seed ${sample.seed}).`,
    `Included ${included}, excluded ${excluded}, unsure ${unsure}, left ${patients - included - excluded - unsure}.`,
    `${precisionText(summary)}.`,
    `The reviewed cohort has ${count(reviewed.patients, 'patient')}: ${reviewed.excluded} excluded, and ${reviewed.added} added.`,
  ];
}

function printReview(options: Options, workspace: Workspace, { summary, queue, decided }: Review): void {
  const inSample = new Set(queue.map((row) => row.decision));
  const others = decided.filter(({ decision }) => !inSample.has(decision));
  logView(workspace, summary.cohort, [...queue, ...others]);
  const lines = (title: string, rows: ReviewRow[]): string[] =>
    rows.length > 0
      ? ['', title, ...rows.map((row) => `  ${row.id}  ${outcomeOfReview(row) ?? ''}`.trimEnd())]
      : [];
  printResult(options, { ...summary, patients: queue, others }, [
    ...summaryLines(summary),
    ...lines('In the order of review:', queue),
    ...lines('Other decisions:', others),
  ]);
}

async function show(options: Options, name: string): Promise<void> {
  using workspace = await openWorkspace(options);
  printReview(options, workspace, (await openReview(workspace, name)).state(Infinity));
}

async function sample(options: Options, name: string): Promise<void> {
  if ((options.size === undefined) === !options.all)
    throw new UserError('usage', 'Say how many patients to review, with either --size or --all.');
  using workspace = await openWorkspace(options);
  const review = await openReview(workspace, name);
  const seed = options.seed ?? sampleOf(workspace, savedCohort(workspace, name).id).seed;
  chooseSample(workspace, name, checked(reviewSample, { size: options.size ?? null, seed }));
  printReview(options, workspace, review.state(Infinity));
}

const quoted = ({ date, recordId, before, text, after }: Mention | MissedWords): string =>
  `${recordId}${date ? `, ${date}` : ''}: …${before}[${text}]${after}…`.replace(/\s+/g, ' ');

function chartLines({ id }: CohortPatient, chart: Chart): string[] {
  const { isMember, criteria, missedWords, allNotes, decision } = chart;
  const listed = (kind: string, rows: (Mention | MissedWords)[] = []): string[] =>
    rows.map((own) => `  ${kind}${quoted(own)}`);
  return [
    `${id} is ${isMember ? '' : 'not '}found by the criteria. Decision: ${decision?.verdict ?? 'none'}.`,
    ...(decision?.comment ? [`Comment: ${decision.comment.replace(/\s+/g, ' ')}`] : []),
    ...criteria.flatMap(({ name, excludes, isMet, counted, otherEvent, notCounted }) => [
      '',
      `${name}${excludes ? ' (an exclusion)' : ''}: ${isMet ? 'met' : 'not met'}`,
      ...listed('', counted.rows),
      ...listed('The other event, in ', otherEvent?.rows),
      ...listed('Not counted, in ', notCounted.rows),
      ...listed(
        'No entity, in ',
        missedWords.filter(({ criterion }) => criterion === name),
      ),
    ]),
    '',
    ...table([
      ['Note', 'Date', 'Type'],
      ...allNotes.map((own) => [own.recordId, own.date ?? '', own.type ?? '']),
    ]),
  ];
}

async function chart(options: Options, name: string, typed?: string): Promise<void> {
  using workspace = await openWorkspace(options);
  const saved = savedCohort(workspace, name);
  const next = async (): Promise<ReviewRow | undefined> =>
    (await openReview(workspace, name)).state().queue.find(({ decision }) => !decision?.verdict);
  const patient =
    typed === undefined ? await next() : patientNamed(workspace, saved, typed, options.note === true).patient;
  if (!patient) return printResult(options, null, ['Every patient to review has a decision.']);
  const { plan } = await withProgress(async (monitor) => ({
    plan: await currentPlan(workspace, saved, monitor),
  }));
  const found = chartOf(workspace, saved.id, plan, patient);
  audit(workspace, {
    action: 'viewed',
    what: `A chart in the review of the cohort ${saved.name}`,
    ...('patient' in patient ? { patient: patient.patient } : { record: patient.id }),
  });
  printResult(options, { ...patient, ...found }, chartLines(patient, found));
}

async function decideOn(options: Options, name: string, typed: string, word?: string): Promise<void> {
  const verdict = word && VERDICTS.get(word.toLowerCase());
  if (verdict === undefined && (word !== undefined || options.comment === undefined))
    throw new UserError('usage', `The decision must be one of: ${[...VERDICTS.keys()].join(', ')}.`);
  using workspace = await openWorkspace(options);
  const saved = savedCohort(workspace, name);
  const { patient, notes } = patientNamed(workspace, saved, typed, options.note === true);
  decide(workspace, checked(decisionRequest, { name, notes, verdict, comment: options.comment }));
  const outcome = verdict === undefined ? 'comment saved' : (verdict ?? 'decision cleared');
  printResult(options, { ...patient, verdict }, [`${patient.id}: ${outcome}.`]);
}

async function undo(options: Options, name: string): Promise<void> {
  using workspace = await openWorkspace(options);
  const undone = undoDecision(workspace, name);
  printResult(options, { undone }, [
    undone ? `Undid the last change for ${undone.id}.` : 'There is nothing to undo.',
  ]);
}

async function missed(options: Options, name: string): Promise<void> {
  using workspace = await openWorkspace(options);
  const review = await openReview(workspace, name);
  const { misses } = await withProgress(async (monitor) => ({
    misses: await findMisses(workspace, review, options.limit as number, monitor),
  }));
  const { outside, inside, isComplete, warnings } = misses;
  logView(workspace, name, [...outside, ...inside]);
  for (const warning of warnings) say(`Warning: ${warning}`);
  const lines = (rows: Miss[], change: string): string[] =>
    rows.flatMap(({ id, isDecisive, words }) => [
      `  ${id}${isDecisive ? `, who would ${change} the cohort` : ''}`,
      ...words.map((own) => `    ${own.criterion}, in ${quoted(own)}`),
    ]);
  printResult(options, misses, [
    `Outside the cohort, with a criterion's words but no entity: ${count(outside.length, 'patient')}`,
    ...lines(outside, 'join'),
    `In the cohort, with an exclusion's words but no entity: ${count(inside.length, 'patient')}`,
    ...lines(inside, 'leave'),
    !isComplete && 'There may be more. Decide on these, or raise --limit.',
  ]);
}

export function addReviewCommands(program: Command): void {
  const review = program
    .command('review')
    .description("check a saved cohort's patients, and measure its precision");
  const ofCohort = (name: string, run: Parameters<typeof subcommand>[2], description: string): Command =>
    subcommand(review, name, run).description(description).argument('<cohort>', 'the name of a saved cohort');
  const asNote = [
    '--note',
    'take the id for that of a note with no patient, though a patient has it too',
  ] as const;
  ofCohort('show', show, 'list the patients to review and the decisions, with the precision');
  ofCohort('sample', sample, 'choose how many patients to review; every decision is kept')
    .option('--size <count>', 'review a random sample of this many', positiveInteger)
    .option('--all', 'review every patient')
    .option(
      '--seed <number>',
      'another seed draws another sample (default: the last one, or 1)',
      positiveInteger,
    );
  ofCohort('chart', chart, "print a patient's evidence and list their notes")
    .argument('[patient]', 'by default, the next one with no decision')
    .option(...asNote);
  ofCohort('decide', decideOn, 'include or exclude a patient; including one who was not found adds them')
    .argument('<patient>', "the patient's id or, for a note with no patient, the note's")
    .argument('[decision]', [...VERDICTS.keys()].join(', '))
    .option('--comment <text>', 'keep this with the decision; it is never logged')
    .option(...asNote);
  ofCohort('undo', undo, 'take back the latest decision or comment');
  ofCohort('missed', missed, "find patients whose notes have a criterion's words but no entity").option(
    '--limit <count>',
    'the most patients to list, outside the cohort and in it',
    positiveInteger,
    MISSES_AT_FIRST,
  );
}
