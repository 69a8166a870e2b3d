// A corpus whose labels Chartmark is being taught: its queue of notes, and the draft model that learns from them.
import type { Job, JobOf } from '../jobs.ts';
import type { Estimate } from './settings.ts';

/** The finished notes from which a draft is worth more than the built-in models' suggestions. */
export const ENOUGH_NOTES = 10;

export interface Teaching {
  corpus: string;
  /** How many notes training would read. */
  finished: number;
  /** Some of those, to go back to. */
  revisitable: { id: number; recordId: string }[];
  skipped: number;
  /** Whether finishing notes trains a new draft. */
  retrains: boolean;
  /** Null leaves it to the recipe. */
  epochs: number | null;
  suggestionLayerId: number | null;
  /** Each training replaces it. It is no model of the workspace until it is saved as one. */
  draft: { notes: number; labels: string[]; upToDate: boolean; savedAs: string | null } | null;
  /** It outlasts the draft that it was made with. */
  estimate: { notes: number; upToDate: boolean; result: Estimate } | null;
}

export type DraftJob = JobOf<'train'> & { request: { name: `draft ${string}` } };

/** A draft is trained by an ordinary job, as a model with a name that no one would choose. */
export function newDraftName(): string {
  return `draft ${crypto.randomUUID()}`;
}

export const isDraftName = (name: string): boolean => /^draft [\da-f-]{36}$/.test(name);

export function trainsDraft(job: Job): job is DraftJob {
  return job.kind === 'train' && isDraftName(job.request.name);
}
