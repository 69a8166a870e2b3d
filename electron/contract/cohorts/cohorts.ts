// Running, saving and exporting cohorts.
import { z } from 'zod';
import { id, nothing, output, page, path, returns } from '../call.ts';
import type { ConceptHeading, FoundConcept } from '../concepts/concept.ts';
import { bounds } from '../concepts/values.ts';
import type { EntityRow } from '../entities.ts';
import { name } from '../names.ts';
import type { Page } from '../records.ts';
import {
  clinicalEvent,
  cohortDefinition,
  cohortSource,
  type CohortDefinition,
  type List,
} from './definition.ts';

/** A note that has no patient is a patient of its own, with the note's id as `id`, and a `documentId`. */
export type CohortPatient = { id: string } & ({ patient: string } | { documentId: number });

export const patientReference = z.union([z.object({ patient: z.string() }), z.object({ documentId: id })]);
export type PatientReference = z.infer<typeof patientReference>;

export interface AttritionStep {
  /** `unread` is there only if it removes someone. A reviewed cohort ends with two of `review`, and the second adds. */
  step: 'start' | List | 'unread' | 'review';
  criterion: string;
  removed: number;
  /** Those who are left. */
  patients: number;
}

export interface CohortConcept extends ConceptHeading {
  vocabulary: string;
}

export interface CriterionResult {
  name: string;
  concept: CohortConcept;
  /** Those of the whole corpus who meet it. */
  patients: number;
  /** Mentions whose value could not be compared with the bounds. */
  valuesLeftOut: number;
  /** Mentions in notes with no date, where it needs one. */
  undatedLeftOut: number;
}

export interface CohortSummary {
  layerId: number;
  attrition: AttritionStep[];
  /** In the order of `criteriaIn`. */
  criteria: CriterionResult[];
  /** The corpus's notes that have no patient, and so are each a patient. */
  notesAsPatients: number;
  /** The corpus's notes that the model, or the rules, could not or did not read. */
  unreadNotes: number;
  warnings: string[];
}

export type Mention = Omit<EntityRow, 'id' | 'patient'>;
/** The latest ones, and how many there are. */
export type Mentions = Page<Mention>;

export interface CriterionEvidence {
  name: string;
  /** Whether meeting it counts against the patient, as in a `none`. */
  excludes: boolean;
  isMet: boolean;
  counted: Mentions;
  /** The other event's, where days are counted from one. */
  otherEvent?: Mentions;
  /** Mentions of the concept that are denied, stopped, outside the bounds or the like. */
  notCounted: Mentions;
}

export interface PatientEvidence {
  layerId: number;
  isMember: boolean;
  notes: number;
  unreadNotes: number;
  criteria: CriterionEvidence[];
}

export interface ConceptMeaning extends CohortConcept {
  /** How many concepts lie below it, and the names of the nearest. */
  below: { count: number; names: string[] };
  /** The units that its values can be bounded in, first the one that bounds with no unit are in. */
  units: string[];
}

export interface SavedCohort {
  /** It stays the same when the cohort is saved again. */
  id: number;
  name: string;
  definition: CohortDefinition;
  savedAt: string;
}

export const cohortFormats = ['csv', 'xlsx', 'omop', 'json'] as const;
export type CohortFormat = (typeof cohortFormats)[number];

export const cohortExportRequest = z.object({
  kind: z.literal('cohort-export'),
  cohort: cohortDefinition,
  format: z.enum(cohortFormats),
  /** Without those excluded, and with those added, in the review of the saved cohort of this name. */
  reviewed: z.boolean().default(false),
  /** For OMOP: a table of the site's own person_id, and the cohort_definition_id. */
  crosswalk: path.optional(),
  definitionId: z
    .number()
    .int()
    .min(1)
    .max(2 ** 31 - 1)
    .optional(),
  /** A folder for OMOP, and otherwise a file. */
  ...output,
});

const defined = z.object({ cohort: cohortDefinition });
const conceptReference = clinicalEvent.pick({ concept: true, vocabulary: true });

export const cohortCalls = {
  'cohorts.list': returns<SavedCohort[]>()(nothing),
  /** Without `replace`, a name that is taken is refused. */
  'cohorts.save': returns<SavedCohort>()(defined.extend({ name, replace: z.boolean().default(false) })),
  'cohorts.delete': returns<null>()(z.object({ name })),
  'cohorts.read': returns<CohortDefinition>()(z.object({ path })),
  'cohorts.write': returns<null>()(defined.extend(output)),
  /** The first page runs the cohort, and later ones go on through that run's patients. */
  'cohorts.run': returns<CohortSummary & Page<CohortPatient>>()(defined.extend(page)),
  /** For any patient of the corpus, in the cohort or not. */
  'cohorts.evidence': returns<PatientEvidence>()(defined.extend({ of: patientReference })),
  /** Among the vocabularies that the run is linked with. */
  'cohorts.search': returns<(FoundConcept & CohortConcept)[]>()(
    cohortSource.extend({ words: z.string().max(500) }),
  ),
  /** For each concept, the patients who have it, by the default criterion. */
  'cohorts.counts': returns<number[]>()(cohortSource.extend({ concepts: z.array(conceptReference).max(20) })),
  'cohorts.concept': returns<ConceptMeaning>()(
    cohortSource.extend({
      ...conceptReference.shape,
      ...bounds.shape,
      isBounded: z.boolean().default(false),
    }),
  ),
};
