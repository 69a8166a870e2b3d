// People's corrections of an entity's assertion, status and time.
import { z } from 'zod';
import { id, returns } from './call.ts';
import { statuses, type Assertion, type Range, type Span, type Status } from './records.ts';

export const facts = ['assertion', 'status', 'historical'] as const;
export type Fact = (typeof facts)[number];
export type FactValue = Assertion | Status | boolean;

/** Corrections of one fact that were made on the same mention, with fewer words or with more. */
export interface CarriedCorrection {
  span: Span;
  fact: Fact;
  from: { pieces: Range[]; value: FactValue }[];
  /** They disagree, or speak for only a part of the entity. They do not hold for it, and a person should decide. */
  isDisputed: boolean;
}

export interface NoteCorrections {
  /** False for a note in a language that the rules do not cover. */
  isRead: boolean;
  /** Those of the note's labels that stand for a drug, treatment or test. */
  labelsWithStatus: string[];
  carried: CarriedCorrection[];
}

export interface Disputes {
  entities: number;
  first: { documentId: number; span: Span } | null;
}

/** The words of an entity. With `layerId`, corrections that it inherited from a shorter span are changed too. */
export const correctedWords = z.object({
  documentId: id,
  layerId: id.optional(),
  pieces: z.array(z.tuple([id, id])).min(1),
});
export type CorrectedWords = Omit<z.infer<typeof correctedWords>, 'documentId'>;

export const correctionCalls = {
  /** As with `entities.assert`, it holds for these words in every layer, and null takes it back. */
  'corrections.status': returns<null>()(correctedWords.extend({ status: z.enum(statuses).nullable() })),
  'corrections.historical': returns<null>()(correctedWords.extend({ historical: z.boolean().nullable() })),
  'corrections.ofNote': returns<NoteCorrections>()(z.object({ documentId: id, layerId: id })),
  'corrections.disputes': returns<Disputes>()(z.object({ layerId: id })),
};
