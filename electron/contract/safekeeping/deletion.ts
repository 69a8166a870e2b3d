// Erasing notes, and keeping them from coming back.
import { z } from 'zod';
import { id, page, returns } from '../call.ts';
import { name } from '../names.ts';
import type { Page } from '../records.ts';

const given = z.string().trim().min(1, 'it must not be empty');
const records = z.object({ corpus: name, ids: z.array(z.string().min(1)).min(1) });

/** A whole corpus, one patient's notes in every corpus, or some notes of one corpus. */
const erasable = z.discriminatedUnion('kind', [
  z.object({ kind: z.literal('corpus'), name: given }),
  z.object({ kind: z.literal('patient'), name: given }),
  records.extend({ kind: z.literal('record') }),
]);
export type Erasable = z.infer<typeof erasable>;

export interface Erasure {
  documents: number;
  /** Replaced versions of those, which go with them. */
  earlierVersions: number;
  /** Those that a person or a file had annotated. */
  annotated: number;
  corpora: string[];
  /** For a patient: the notes that have no patient id. They were passed over, though any could be theirs. */
  withoutPatient: number;
  /** Notes that stay and have the very same text, other than those of other patients. */
  copies: { corpus: string; id: string }[];
  /** They learned from these notes, so they may hold words of them. They are not deleted. */
  learners: { kind: 'model' | 'embedding' | 'experiment'; name: string }[];
  /** Concepts that were chosen for wordings which no other note has. They go with the notes. */
  choices: number;
  /** They hold the notes too. */
  automaticBackups: string[];
}

/** A patient or a note that imports skip. What it is called comes from its entry in the audit log. */
export interface Deletion {
  id: number;
  kind: 'patient' | 'record';
  name: string;
  /** A note's, unless that has been deleted too. */
  corpus: string | null;
  at: string;
}

export const deletionCalls = {
  /** What deleting would take, and leave. */
  'workspace.erasure': returns<Erasure>()(erasable),
  'corpora.delete': returns<Erasure>()(z.object({ name })),
  'patients.delete': returns<Erasure>()(z.object({ name: given })),
  'records.delete': returns<Erasure>()(records),
  /** Newest first. */
  'deletions.list': returns<Page<Deletion>>()(z.object({ search: z.string().optional(), ...page })),
  /** Imports take its notes again. */
  'deletions.lift': returns<null>()(z.object({ id })),
};
