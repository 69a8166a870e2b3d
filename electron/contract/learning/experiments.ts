// What an experiment found, and the calls that ask for it. Scores are percentages.
import { z } from 'zod';
import { nothing, output, path, returns } from '../call.ts';
import { templateRequest, type Design, type ExperimentPlan } from './experiment-plan.ts';
import type { Figure, Table } from './tables-and-figures.ts';
import type { Device, ModelSummary, TaggerSettings } from './settings.ts';
import { name } from '../names.ts';
import { duration, plural } from '../quantities.ts';

export const reportFormats = ['html', 'csv', 'latex', 'svg'] as const;
export type ReportFormat = (typeof reportFormats)[number];

export type Interval = [low: number, high: number];

export interface ExperimentSummary {
  name: string;
  corpus: string;
  createdAt: string;
  runs: number;
  done: number;
  failed: number;
  /** The arms that have a finished run. */
  armsWithRuns: string[];
}

/** An arm's score minus the baseline's, on the same test notes. */
export interface Difference {
  points: number;
  /** 95%, and not corrected. Null, like both p-values, with too few seeds or notes. */
  interval: Interval | null;
  p: number | null;
  /** By Holm's method, over all of the experiment's arms. */
  correctedP: number | null;
  verdict: 'better' | 'worse' | 'too close to call' | 'untested';
}

/** Means over the seeds whose every fold is done. */
export interface ArmScores {
  seeds: { seed: number; f1: number; validationF1: number | null }[];
  f1: number;
  /** Over seeds, with n − 1. */
  deviation: number | null;
  /** 95%, by a bootstrap over test notes or their patients. */
  interval: Interval | null;
  precision: number;
  recall: number;
  overlapF1: number;
  validationF1: number | null;
  labels: Record<string, number>;
  /** For the epochs that every run reached. */
  curve: { epoch: number; loss: number; f1: number | null }[];
  trainingSeconds: number;
  taggingTokensPerSecond: number;
  /** Of the training tokens, those with no vector of their own. */
  unknownWords: number | null;
  mixture: ModelSummary['mixture'];
  embedding: string;
  settings: TaggerSettings;
  devices: Device[];
}

export interface ArmResult {
  name: string;
  runs: number;
  done: number;
  failures: { seed: number; fold: number; message: string }[];
  warnings: string[];
  scores: ArmScores | null;
  difference: Difference | null;
}

/** Test notes that something in these arms had learned from, or has a patient in common with. */
export interface Leak {
  message: string;
  arms: string[];
  documentIds: number[];
}

export interface ExperimentResults extends ExperimentSummary {
  plan: Design;
  testDocuments: number;
  /** Whether annotations have changed since it began. Its scores are for the annotations as they were. */
  annotationsChanged: boolean;
  /** Whether any patient has several test notes, which are then resampled together. */
  byPatient: boolean;
  baseline: string;
  /** By validation F1. */
  winner: string | null;
  /** In plain words. */
  findings: string[];
  leaks: Leak[];
  arms: ArmResult[];
  /** Of Chartmark and Node, as the runs recorded them. */
  versions: string[];
}

export interface Dashboard {
  results: ExperimentResults;
  tables: Table[];
  figures: Figure[];
}

export interface Forecast {
  arms: number;
  runs: number;
  /** Those that are not done yet. */
  runsLeft: number;
  /** What is to be trained first. */
  embeddings: string[];
  sources: string[];
  seconds: number;
  atOnce: number;
}

export function designText({ plan, corpus, testDocuments }: ExperimentResults): string {
  const tested = plural(testDocuments, 'note');
  const how = plan.folds ? `by ${plan.folds}-fold cross-validation over ${tested}` : `tested on ${tested}`;
  return `${plural(plan.arms.length, 'arm')} and ${plural(plan.seeds.length, 'seed')} on "${corpus}", ${how}.`;
}

export const ANNOTATIONS_CHANGED =
  'Annotations have changed, or notes were deleted, since this experiment began. Its scores are for the annotations as they were. Run it under a new name to score the present ones.';

export function leakText({ message, arms }: Leak, allArms: number): string {
  return arms.length === allArms ? message : `${message} This affects: ${arms.join('; ')}.`;
}

export function forecastText(forecast: Forecast): string {
  const { arms, runs, runsLeft, embeddings, sources, seconds, atOnce } = forecast;
  const size = `${plural(runs, 'run')} of ${plural(arms, 'arm')}`;
  if (runsLeft === 0) return `${size}, all done.`;
  const first = [
    embeddings.length > 0 && plural(embeddings.length, 'embedding'),
    sources.length > 0 && plural(sources.length, 'source model'),
  ].filter(Boolean);
  return [
    runsLeft < runs ? `${size}, with ${runsLeft} still to do.` : `${size}.`,
    first.length > 0 && `It first trains ${first.join(' and ')}.`,
    `About ${duration(seconds)}, ${atOnce} at a time.`,
  ]
    .filter(Boolean)
    .join(' ');
}

export const experimentCalls = {
  'experiments.list': returns<ExperimentSummary[]>()(nothing),
  /** `revision` is ignored. The window changes it to ask again. */
  'experiments.get': returns<Dashboard>()(
    z.object({ name, baseline: z.string().optional(), revision: z.unknown().optional() }),
  ),
  /** The embeddings and source models that it trained are kept. */
  'experiments.delete': returns<null>()(z.object({ name })),
  'experiments.template': returns<ExperimentPlan>()(templateRequest),
  /** Checks a plan, and times a short trial on this machine. */
  'experiments.forecast': returns<Forecast>()(z.object({ plan: z.unknown() })),
  'experiments.readPlan': returns<ExperimentPlan>()(z.object({ path })),
  'experiments.writePlan': returns<null>()(z.object({ plan: z.unknown(), ...output })),
};
