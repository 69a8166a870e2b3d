// Every call that the window can make to the engine: its input, checked on arrival, and its result.
import { z } from 'zod';
import { annotationEdit, labelLook, labelName, type NoteAnnotations } from './annotation.ts';
import { auditCalls } from './safekeeping/audit.ts';
import { authorityCalls } from './authorities.ts';
import { id, nothing, page, returns } from './call.ts';
import { cohortCalls } from './cohorts/cohorts.ts';
import { reviewCalls } from './cohorts/review.ts';
import { comparisonCalls } from './learning/comparison.ts';
import { choiceCalls } from './concepts/choices.ts';
import { vocabularyCalls } from './concepts/vocabularies.ts';
import { correctionCalls } from './corrections.ts';
import { deletionCalls } from './safekeeping/deletion.ts';
import { entityCalls } from './entities.ts';
import { experimentCalls } from './learning/experiments.ts';
import { exportCalls } from './exports.ts';
import { importCalls } from './importing.ts';
import { compute, embedTrainRequest, embedTuneRequest, jobRequest, type Job } from './jobs.ts';
import {
  taggerSettings,
  type Coverage,
  type Device,
  type EmbeddingSummary,
  type ModelSummary,
} from './learning/settings.ts';
import { medicationCalls } from './medications.ts';
import { name } from './names.ts';
import { split, type Corpus, type DocumentRow, type DocumentView, type Page, type Span } from './records.ts';
import { ingestCalls } from './safekeeping/ingest.ts';
import { ruleCalls } from './rules.ts';
import { scanCalls } from './scans.ts';
import type { Teaching } from './learning/teaching.ts';
import { versionCalls } from './versions.ts';
import { workspaceCalls } from './safekeeping/workspace.ts';

export const preferences = compute.extend({
  theme: z.enum(['system', 'light', 'dark']).default('system'),
  /** Idle minutes before an encrypted workspace locks. */
  lockMinutes: z.number().int().min(1).max(240).optional(),
});
export type Preferences = z.infer<typeof preferences>;

export interface Diagnosis {
  version: string;
  node: string;
  /** Where a long job would run, or null if the device that was asked for is not there. */
  device: Device | null;
  reason: string;
  threads: number;
  devices: { name: Device; available: boolean; detail: string }[];
  /** Whether Node refuses sockets to the engine, asked of the running process. */
  networkBlocked: boolean;
  workspace: {
    path: string;
    encrypted: boolean;
    formatVersion: number;
    documents: number;
    problems: string[];
  } | null;
}

const label = z.object({ corpus: name, name: z.string().min(1) });

export const calls = {
  'preferences.get': returns<Preferences>()(nothing),
  'preferences.set': returns<Preferences>()(preferences),
  doctor: returns<Diagnosis>()(nothing),

  ...workspaceCalls,
  ...auditCalls,
  ...deletionCalls,
  ...ingestCalls,
  /** Imports the sample notes as a corpus, and queues their extraction with `starter`. */
  'samples.add': returns<{ corpus: string }>()(nothing),

  'corpora.list': returns<Corpus[]>()(nothing),
  /** `run` is as `runName` gives it. People's corrections stay. */
  'runs.delete': returns<null>()(z.object({ corpus: name, run: name })),
  /** `search` is words or "quoted phrases" that must all occur, or part of a record's id. */
  'documents.list': returns<Page<DocumentRow>>()(
    z.object({ corpus: name, split: split.optional(), search: z.string().optional(), ...page }),
  ),
  'documents.get': returns<DocumentView>()(z.object({ id })),
  /** The start and end, in turn, of each word as a tagger reads it. */
  'documents.words': returns<number[]>()(z.object({ id })),
  /** With their facts and sections, by the present rules. */
  'documents.spans': returns<Span[]>()(z.object({ documentId: id, layerId: id })),
  ...importCalls,
  ...authorityCalls,
  ...versionCalls,

  /** The labels themselves come with `corpora.list`. */
  'labels.uses': returns<{ label: string; count: number }[]>()(z.object({ corpus: name })),
  /** Picks a free colour and key unless they are given. */
  'labels.add': returns<null>()(labelLook.extend({ corpus: name, name: labelName })),
  'labels.change': returns<null>()(
    label.extend({ ...labelLook.shape, newName: labelName.optional(), dropAlias: z.string().optional() }),
  ),
  /** `name` may also be a model's label, whose spans are then suggested as `into`. */
  'labels.merge': returns<null>()(label.extend({ into: z.string().min(1) })),
  /** Deletes its annotations too. */
  'labels.delete': returns<null>()(label),
  'annotations.get': returns<NoteAnnotations>()(z.object({ documentId: id })),
  /** Answers once the edit is on the disk. */
  'annotations.edit': returns<null>()(annotationEdit.extend({ documentId: id })),

  'teaching.get': returns<Teaching>()(z.object({ corpus: name })),
  'teaching.change': returns<null>()(
    z.object({
      corpus: name,
      retrains: z.boolean().optional(),
      epochs: taggerSettings.shape.epochs.nullish(),
    }),
  ),
  /** The note to annotate next, or null when none is left. `skip` passes over a note, until `unskip`. */
  'teaching.next': returns<{ documentId: number | null }>()(
    z.object({ corpus: name, skip: id.optional(), unskip: z.boolean().optional() }),
  ),
  /** Brings suggestions up to date, which can take some seconds, and says how many notes it tagged. */
  'teaching.suggest': returns<{ documents: number }>()(z.object({ corpus: name, opened: id.optional() })),
  /** Queues a draft and an estimate, unless they are up to date. */
  'teaching.train': returns<null>()(z.object({ corpus: name })),
  /** Keeps the draft as a model. */
  'teaching.save': returns<null>()(z.object({ corpus: name, name })),

  ...entityCalls,
  ...exportCalls,
  ...correctionCalls,
  ...medicationCalls,
  ...ruleCalls,
  ...vocabularyCalls,
  ...choiceCalls,
  ...cohortCalls,
  ...reviewCalls,
  ...scanCalls,

  'embeddings.list': returns<EmbeddingSummary[]>()(nothing),
  'embeddings.delete': returns<null>()(z.object({ name })),
  /** Runs a short trial on this machine, so it takes a few seconds. */
  'embeddings.estimate': returns<{ seconds: number; tokens: number }>()(
    z.object({ request: z.discriminatedUnion('kind', [embedTrainRequest, embedTuneRequest]) }),
  ),
  /** `known` is false for a word outside the vocabulary, which may still have neighbours by its spelling. */
  'embeddings.neighbours': returns<{ known: boolean; neighbours: { word: string; similarity: number }[] }>()(
    z.object({
      name,
      word: z.string().trim().min(1).max(200),
      count: z.number().int().min(1).max(100).default(10),
    }),
  ),
  'embeddings.coverage': returns<Coverage>()(z.object({ name, corpus: name })),
  'embeddings.show': returns<{ tokens: string[]; layers: number[][][] }>()(
    z.object({ name, text: z.string().max(10_000), state: z.enum(['zero', 'primed']).default('primed') }),
  ),

  'models.list': returns<ModelSummary[]>()(nothing),
  /** Deletes the model's runs too. */
  'models.delete': returns<null>()(z.object({ name })),

  ...experimentCalls,
  ...comparisonCalls,

  /** Refuses a request that cannot work, such as a name that is taken, before queueing it. */
  'jobs.start': returns<Job>()(z.object({ request: jobRequest })),
  /** Newest first, those of the command line included. */
  'jobs.list': returns<Job[]>()(nothing),
  'jobs.cancel': returns<null>()(z.object({ id })),
  /** Queues a cancelled, failed or interrupted job again. It keeps whatever it had saved. */
  'jobs.resume': returns<null>()(z.object({ id })),
  'jobs.dismiss': returns<null>()(z.object({ id })),
};

export type CallName = keyof typeof calls;
export type CallInput<Name extends CallName> = z.input<(typeof calls)[Name]['input']>;
export type CheckedInput<Name extends CallName> = z.output<(typeof calls)[Name]['input']>;
export type CallOutput<Name extends CallName> = Required<(typeof calls)[Name]>['output'];

/** Sent by the engine unasked. */
export type EngineEvent =
  /** The whole of `jobs.list`, whenever it changes. */
  | { event: 'jobs'; jobs: Job[] }
  /** Another program has changed the database's key, so the engine has closed the workspace. */
  | { event: 'key-changed' };
