import { z } from 'zod';
import { linkingFields, linkRequest, type LinkScore, type LinkSummary } from './concepts/links.ts';
import { auditFilter, auditFormats } from './safekeeping/audit.ts';
import { id, output, path, type Progress } from './call.ts';
import { cohortExportRequest } from './cohorts/cohorts.ts';
import { compute, type Compute } from './compute.ts';
import { vocabularyImportRequest, type VocabularySummary } from './concepts/vocabularies.ts';
import type { Failure } from './errors.ts';
import { experimentPlan } from './learning/experiment-plan.ts';
import { reportFormats, type ExperimentSummary } from './learning/experiments.ts';
import { exportSelection, type ExportSize } from './exports.ts';
import { importRequest, readingFields, type ImportSummary } from './importing.ts';
import { embeddingMethods, staticSettings } from './learning/embedding-kinds.ts';
import {
  recipes,
  taggerSettings,
  transferModes,
  type CurvePoint,
  type Device,
  type Evaluation,
  type ModelSummary,
} from './learning/settings.ts';
import { embeddingName, name } from './names.ts';
import { exportRows, split, type ExportSummary } from './records.ts';
import { ingestRequest, type IngestSummary, type MergeSummary } from './safekeeping/ingest.ts';
import { rules, type RuleScores } from './rules.ts';
import type { BackupSummary, CheckSummary } from './safekeeping/workspace.ts';

export { compute, type Compute };

export const embedTrainRequest = compute.extend({
  kind: z.literal('embed-train'),
  name: embeddingName,
  method: z.enum(embeddingMethods),
  corpora: z.array(name).min(1),
  /** One of the method's, in `methodFacts`. */
  preset: z.string().optional(),
  /** ELMo takes `width`, `epochs` and `seed` only. */
  settings: staticSettings.partial().default({}),
});

export const embedTuneRequest = compute.extend({
  kind: z.literal('embed-tune'),
  name: embeddingName,
  elmo: name,
  corpora: z.array(name).min(1),
  settings: staticSettings.pick({ epochs: true, seed: true }).partial().default({}),
  freezeTokenEncoder: z.boolean().default(false),
});

export const jobRequest = z.discriminatedUnion('kind', [
  importRequest,
  ingestRequest,
  linkRequest,
  cohortExportRequest,
  vocabularyImportRequest,
  embedTrainRequest,
  embedTuneRequest,
  z.object({
    kind: z.literal('embed-import'),
    name: embeddingName,
    path,
    /** Keeps only this many of the file's first, most frequent, words. */
    maxWords: z.number().int().min(1).optional(),
  }),
  z.object({ kind: z.literal('embed-export'), name, ...output }),
  z.object({ kind: z.literal('model-import'), name, path }),
  z.object({ kind: z.literal('model-export'), model: name, ...output }),
  compute.extend({
    kind: z.literal('train'),
    name,
    corpus: name,
    recipe: z.enum(recipes).default('auto'),
    /** `a`, `concat(a,b)` or `mix(elmo,b)`; by default the source's, or the built-in `starter` vectors. */
    embedding: z.string().optional(),
    /** A model to start from, or `none`. By default `auto` starts from `starter`, and the others from nothing. */
    from: name.optional(),
    /** Which of its layers are copied; by default all. */
    layers: z.enum(transferModes).optional(),
    /** Corpora to train on first, one after another. */
    pretrain: z.array(name).default([]),
    /** Corpora to train on at the same time, each with an output layer of its own. */
    alongside: z.array(name).default([]),
    /** Whether to cross-validate too, which takes several times as long. */
    estimate: z.boolean().default(false),
    settings: taggerSettings.partial().default({}),
  }),
  compute.extend({
    kind: z.literal('extract'),
    ...linkingFields,
    corpus: name,
    model: name.default('starter'),
    split: split.optional(),
    shard: z
      .object({ index: z.number().int().min(1), of: z.number().int().min(1) })
      .refine(({ index, of }) => index <= of, 'must be I/N with I from 1 to N')
      .optional(),
  }),
  compute.extend({
    kind: z.literal('evaluate'),
    corpus: name,
    model: name,
    split: split.optional(),
    /** Whether to add the inexact score of i2b2 2010's own scorer. */
    i2b2: z.boolean().optional(),
  }),
  /** A plan with the name of an earlier experiment adds to it. */
  compute.extend({ kind: z.literal('experiment'), plan: experimentPlan }),
  /** Keeps an arm's best model under a name. A cross-validated arm is trained again, on all of the notes. */
  compute.extend({ kind: z.literal('experiment-adopt'), experiment: name, arm: z.string(), name }),
  z.object({
    kind: z.literal('experiment-report'),
    experiment: name,
    baseline: z.string().optional(),
    format: z.enum(reportFormats).default('html'),
    /** Whether an HTML report quotes the winner's errors from the notes. */
    withText: z.boolean().default(false),
    /** A file for HTML, and otherwise a folder. */
    ...output,
  }),
  exportSelection.extend({
    kind: z.literal('export'),
    format: z.string(),
    /** A table of the site's own ids for its patients, for OMOP or FHIR. */
    crosswalk: path.optional(),
    /** A file, or for a format of several files a folder. */
    ...output,
  }),
  compute.extend({
    kind: z.literal('tag'),
    ...linkingFields,
    ...readingFields,
    model: z.string().min(1).default('starter'),
    format: z.string().default('jsonl'),
    rows: z.enum(exportRows).optional(),
    /** By default the workspace's, or else the built-in ones. */
    rules: rules.optional(),
    crosswalk: path.optional(),
    ...output,
  }),
  /** Saves these rules, if any are given, and applies the workspace's to every note that was read under others. */
  z.object({ kind: z.literal('rules'), rules: rules.optional() }),
  z.object({ kind: z.literal('results-export'), corpus: name, model: name.default('starter'), ...output }),
  /** `out` is a folder. */
  z.object({ kind: z.literal('pages-export'), corpus: name, documentId: id, ...output }),
  z.object({ kind: z.literal('results-merge'), corpus: name, paths: z.array(path).min(1) }),
  /** `out` is a file, or a folder in which the backup is named by its time. */
  z.object({ kind: z.literal('backup'), ...output }),
  z.object({ kind: z.literal('check') }),
  auditFilter.extend({ kind: z.literal('audit-export'), format: z.enum(auditFormats), ...output }),
]);
export type JobRequest = z.output<typeof jobRequest>;
export type JobKind = JobRequest['kind'];
export type RequestOf<Kind extends JobKind> = Extract<JobRequest, { kind: Kind }>;

interface Speed {
  device: Device;
  tokensPerSecond: number;
}

export interface JobResults {
  import: ImportSummary;
  'vocabulary-import': VocabularySummary;
  'embed-train': Speed & {
    name: string;
    width: number;
    words: number | null;
    tokens: number;
    perplexity?: number;
  };
  'embed-tune': Speed & {
    name: string;
    perplexityBefore: number;
    bigramPerplexity: number;
    perplexity: number;
    bestEpoch: number;
  };
  'embed-import': { name: string; width: number; words: number | null };
  'embed-export': { path: string };
  'model-import': { name: string; labels: string[] };
  'model-export': { path: string; bytes: number };
  train: Speed &
    Pick<
      ModelSummary,
      'name' | 'labels' | 'bestEpoch' | 'validationF1' | 'from' | 'unknownWords' | 'estimate'
    > & {
      epochs: number;
    };
  extract: Speed & { layerId: number; documents: number; alreadyDone: number; entities: number };
  /** With the rules' scores on the model's spans, where the annotations have assertions or medication entries. */
  /** `annotationHash` tells whether the annotations have changed since. */
  evaluate: Evaluation & Partial<RuleScores> & { annotationHash?: string; links?: LinkScore };
  link: LinkSummary;
  rules: { documents: number; changed: number };
  experiment: ExperimentSummary;
  'experiment-adopt': { name: string; seed: number; validationF1: number | null; retrained: boolean };
  'experiment-report': { path: string; files: string[] };
  export: ExportSummary & ExportSize;
  tag: ExportSummary & Speed & Pick<ImportSummary, 'skipped'>;
  ingest: IngestSummary;
  'results-export': { path: string; documents: number; entities: number };
  'cohort-export': { path: string; patients: number };
  'pages-export': { path: string; pages: number; doubtfulWords: number };
  'results-merge': MergeSummary;
  backup: BackupSummary;
  check: CheckSummary;
  'audit-export': { path: string; entries: number; lastHash: string };
}

/** `interrupted`: its process ended without a word, as in a power cut. */
export type JobStatus = 'queued' | 'running' | 'done' | 'failed' | 'cancelled' | 'interrupted';

export interface JobOf<Kind extends JobKind> {
  id: number;
  kind: Kind;
  title: string;
  request: RequestOf<Kind>;
  status: JobStatus;
  cancelRequested: boolean;
  /** Hidden from the tray; its result can still be read. */
  dismissed: boolean;
  createdAt: string;
  progress: Progress | null;
  curve: CurvePoint[];
  warnings: string[];
  result: JobResults[Kind] | null;
  error: Failure | null;
}
export type Job = { [Kind in JobKind]: JobOf<Kind> }[JobKind];
