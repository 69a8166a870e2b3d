// Medication entries, and people's corrections of which fields belong to a drug.
import { z } from 'zod';
import { id, returns } from './call.ts';
import type { Range } from './records.ts';
import { fieldKinds, type FieldKind } from './rules.ts';

/** What each step of a taper has. */
export const stepKinds = ['dosage', 'frequency', 'duration'] as const satisfies FieldKind[];

/** A field or a problem that belongs to a drug, or that stands near enough to be offered. */
export interface Relation {
  /** The words to correct it on: the drug's, or those that an earlier correction named it by. */
  drug: Range;
  field: Range;
  kind: FieldKind;
  text: string;
  /** A few words on either side, which tell two that read alike apart. */
  before: string;
  after: string;
  isRelated: boolean;
  /** It is what a change has replaced. */
  isPrevious: boolean;
  isCorrected: boolean;
  doubtful?: true;
}

const range = z.tuple([id.min(0), id]).refine(([start, end]) => start < end, 'it must end after its start');

export const medicationCalls = {
  /** In the order of the note. */
  'medications.relations': returns<Relation[]>()(z.object({ layerId: id, documentId: id, drug: range })),
  /** It holds for these words in every layer. Null takes the correction back. */
  'medications.relate': returns<null>()(
    z.object({
      documentId: id,
      drug: range,
      field: range,
      kind: z.enum(fieldKinds),
      isRelated: z.boolean().nullable(),
    }),
  ),
};
