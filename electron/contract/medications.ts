// Medication entries, and people's corrections of what is tied to a drug.
import { z } from 'zod';
import { id, returns } from './call.ts';
import type { Range } from './records.ts';
import { fieldKinds, type FieldKind } from './rules.ts';

/** What each step of a taper has. */
export const stepKinds = ['dosage', 'frequency', 'duration'] as const satisfies FieldKind[];

/** A field or a problem that is tied to a drug, or that stands near enough to be. */
export interface Tie {
  /** The words to correct it on: the drug's, or those that an earlier correction named it by. */
  drug: Range;
  field: Range;
  kind: FieldKind;
  text: string;
  /** A few words on either side, which tell two that read alike apart. */
  before: string;
  after: string;
  isTied: boolean;
  /** It is tied as what a change has replaced. */
  isPrevious: boolean;
  isCorrected: boolean;
}

const range = z.tuple([id.min(0), id]).refine(([start, end]) => start < end, 'it must end after its start');

export const medicationCalls = {
  /** In the order of the note. */
  'medications.ties': returns<Tie[]>()(z.object({ layerId: id, documentId: id, drug: range })),
  /** It holds for these words in every layer. Null takes the correction back. */
  'medications.tie': returns<null>()(
    z.object({
      documentId: id,
      drug: range,
      field: range,
      kind: z.enum(fieldKinds),
      isTied: z.boolean().nullable(),
    }),
  ),
};
