// Finding entities, and the patients and medications that they belong to.
import { z } from 'zod';
import { id, page, returns } from './call.ts';
import type { Trend } from './concepts/trends.ts';
import type { MeasuredValue } from './concepts/values.ts';
import type { EntryTexts } from './rules.ts';
import type { EntryPart } from './scans.ts';
import { correctedWords } from './corrections.ts';
import { assertions, statuses, type Page, type Range, type Span, type Status } from './records.ts';

/** An entity passes if it meets every condition, and one of the values of each list. */
export const entityFilter = z.object({
  labels: z.array(z.string()).optional(),
  /** Whole words of the entity's text, in any letter case, with `*` for any letters. One text is a list of one. */
  text: z.union([z.string(), z.array(z.string())]).optional(),
  /** Otherwise a text that is a concept's name also finds what is linked to that concept, or to one below it. */
  exactText: z.boolean().optional(),
  /** Only what has one of these very concepts, as `conceptKey` gives them. */
  concepts: z.array(z.string()).optional(),
  minConfidence: z.number().min(0).max(1).optional(),
  assertions: z.array(z.enum(assertions)).optional(),
  /** An entity that has no status, such as a problem, passes none. */
  statuses: z.array(z.enum(statuses)).optional(),
  /** Only what is present and, if it has a status, active. */
  affirmed: z.boolean().optional(),
  historical: z.boolean().optional(),
  /** Only what rests on a doubtful word of a scan. A medication entry passes if any part of it does. */
  doubtful: z.boolean().optional(),
  /** Words of the heading above it, matched as `text` is. */
  headings: z.array(z.string()).optional(),
  /** Names of sections and of note types ignore letter case. */
  sections: z.array(z.string()).optional(),
  notSections: z.array(z.string()).optional(),
  types: z.array(z.string()).optional(),
  /** Both days are included. A note with no date passes neither. */
  from: z.iso.date('it must be a day, as in 2024-03-31').optional(),
  to: z.iso.date('it must be a day, as in 2024-03-31').optional(),
  patient: z.string().optional(),
});
export type EntityFilter = z.infer<typeof entityFilter>;

const entityOrder = z.enum(['position', 'text', 'label', 'confidence', 'assertion', 'status']);
export type EntityOrder = z.infer<typeof entityOrder>;

export interface EntityRow extends Span {
  id: number;
  documentId: number;
  recordId: string;
  patient: string | null;
  date: string | null;
  text: string;
  before: string;
  after: string;
}

export interface EntityCounts {
  total: number;
  labels: { label: string; count: number }[];
  /** The most frequent mentions, lower-cased. */
  mentions: { text: string; label: string; count: number }[];
  /** Where mentions were counted in only a sample of the entities, its size. */
  mentionsAmong?: number;
}

/** What a layer has to filter by. */
export interface EntityFacets {
  sections: string[];
  /** The most frequent ones, in lower case. */
  headings: string[];
  statuses: Status[];
  types: string[];
  hasDates: boolean;
  hasPatients: boolean;
  hasHistorical: boolean;
  hasDrugs: boolean;
  hasDoubtful: boolean;
}

export interface PatientRow {
  patient: string;
  notes: number;
  entities: number;
  first: string | null;
  last: string | null;
  /** With words and `affirmed`: their last mention in a dated note, if it says that this is not being taken. */
  lastMention?: { text: string; status: Status };
}

/** The first place of a filter's words in a note that has them in no entity. */
export type MissedNote = Pick<
  EntityRow,
  'documentId' | 'recordId' | 'start' | 'end' | 'text' | 'before' | 'after'
>;

export interface MissedNotes {
  total: number;
  /** Reading stopped early, so there may be more. */
  atLeast?: true;
  first: MissedNote[];
}

export interface Visit {
  documentId: number;
  recordId: string;
  date: string | null;
  time: string | null;
  type: string | null;
  /** Each wording once for its label, assertion, status, time and heading, at the first place where it stands. */
  entities: (Span & { text: string })[];
}

export interface MeasurementRow extends EntityRow {
  /** What is measured, by its concept's name if it has one. */
  name: string;
  /** Its values in their tests' usual units. It is left out unless all of them can be converted. */
  converted?: MeasuredValue[];
}

/** A drug's name, and the entry that it belongs to. Two names of one drug are two rows with the same entry. */
export interface MedicationRow extends EntityRow {
  /** Null for a word such as "Take", which a model mistook for a drug, and for a sure entry among doubtful ones. */
  drug: (Span & { text: string }) | null;
  fields: EntryTexts;
  doubtfulParts: EntryPart[];
  /** Where those lie. */
  doubtfulPlaces: Range[];
  tiedBy?: 'person';
}

/** A concept that a filter's words name. */
export interface NamedConcept {
  vocabulary: string;
  code: string;
  name: string;
  /** How many concepts lie below it. */
  below: number;
}

/** One patient's mentions of a concept or, where they are not linked, of a wording. */
export interface PatientConcept {
  name: string;
  isLinked: boolean;
  wordings: string[];
  mentions: number;
  /** Those that are present and, if they have a status, active. */
  affirmed: number;
  last: Span & { documentId: number; date: string | null };
}

const filtered = z.object({ layerId: id, filter: entityFilter.default({}) });

export const entityCalls = {
  'entities.list': returns<Page<EntityRow>>()(
    filtered.extend({
      order: entityOrder.default('position'),
      descending: z.boolean().default(false),
      ...page,
    }),
  ),
  'entities.counts': returns<EntityCounts>()(filtered),
  'entities.missed': returns<MissedNotes>()(filtered),
  'entities.named': returns<NamedConcept[]>()(z.object({ layerId: id, text: entityFilter.shape.text })),
  'entities.facets': returns<EntityFacets>()(z.object({ layerId: id })),
  /** It holds for these words in every layer. Null takes the correction back. */
  'entities.assert': returns<null>()(correctedWords.extend({ assertion: z.enum(assertions).nullable() })),
  'entities.medications': returns<Page<MedicationRow>>()(filtered.extend(page)),
  'entities.measurements': returns<Page<MeasurementRow>>()(filtered.extend(page)),
  'entities.trends': returns<Trend[]>()(z.object({ layerId: id, filter: z.object({ patient: z.string() }) })),
  'entities.patients': returns<Page<PatientRow>>()(filtered.extend(page)),
  'entities.ofPatient': returns<PatientConcept[]>()(
    z.object({ layerId: id, filter: entityFilter.extend({ patient: z.string().min(1) }) }),
  ),
  /** The notes of the filter's patient, oldest first. */
  'entities.timeline': returns<Page<Visit>>()(filtered.extend(page)),
};
