// What a cohort is: criteria on concepts, in groups. This is also the shape of a cohort's file.
import { z } from 'zod';
import { bounds } from '../concepts/values.ts';
import { name } from '../names.ts';
import { assertions, statuses } from '../records.ts';

export const DEFAULT_MODEL = 'starter';
/** As a cohort's `model`, it stands for people's finished annotations. */
export const ANNOTATIONS = 'annotations';

const day = z.iso.date('it must be a day, as in 2024-03-31').optional();
const days = z.number().int().min(0).max(50_000);
const least = z.number().int().min(1).optional();

function oneOrMore<Item extends z.ZodType>(item: Item): z.ZodType<z.output<Item>[]> {
  return z.preprocess((given) => (Array.isArray(given) ? given : [given]), z.array(item).min(1));
}

/** Which mentions count. By default, those that are the patient's own and present and, if they have a status, active. */
export const clinicalEvent = z.strictObject({
  /** A code, or any of a concept's names. It takes in the concepts below it. */
  concept: z.preprocess(
    (given) => (typeof given === 'number' ? String(given) : given),
    z.string().trim().min(1, 'must not be empty').max(500),
  ),
  /** Needed only where vocabularies disagree on what `concept` means. */
  vocabulary: name.optional(),
  assertion: oneOrMore(z.enum(assertions)).optional(),
  status: oneOrMore(z.enum(statuses)).optional(),
  /** By default `any`. Where days are counted between events it is false, since a note's date is not that of its history. */
  historical: z.literal([true, false, 'any']).optional(),
  section: oneOrMore(z.string().trim().min(1)).optional(),
  notSection: oneOrMore(z.string().trim().min(1)).optional(),
  type: oneOrMore(z.string().trim().min(1)).optional(),
  /** The notes' dates. Both days are included. */
  from: day,
  to: day,
  ...bounds.shape,
  /** That of the bounds. By default the test's usual one. */
  unit: z.string().max(50).optional(),
});
export type ClinicalEvent = z.output<typeof clinicalEvent>;

export const directions = ['after', 'before', 'of'] as const;
export type Direction = (typeof directions)[number];

const within = z
  .strictObject({
    days,
    /** By default 0, so that the same day counts. */
    minDays: days.optional(),
    after: clinicalEvent.optional(),
    before: clinicalEvent.optional(),
    /** On either side. */
    of: clinicalEvent.optional(),
  })
  .refine(
    (own) => directions.filter((direction) => own[direction]).length === 1,
    'must have exactly one of "after", "before" and "of"',
  )
  .refine(({ days, minDays = 0 }) => minDays <= days, 'must not have more days at least than at most');
export type Within = z.output<typeof within>;

const criterion = clinicalEvent.extend({
  /** For the attrition chart and the export's column. By default it is described in words. */
  name: name.optional(),
  minNotes: least,
  minMentions: least,
  within: within.optional(),
});
export type Criterion = z.output<typeof criterion>;

export const lists = ['all', 'any', 'none'] as const;
export type List = (typeof lists)[number];

/** A patient must satisfy each of its lists. An empty list asks nothing. */
export type Group = { name?: string } & { [Name in List]?: Part[] };
export type Part = Criterion | Group;

export const isCriterion = (part: Part): part is Criterion => 'concept' in part;

const isGroup = (given: unknown): boolean =>
  typeof given === 'object' && given !== null && !('concept' in given) && lists.some((list) => list in given);

// With zod's union, an error would say only that the part is neither a group nor a criterion.
const part: z.ZodType<Part, Part> = z.custom<Part>().transform((given, context) => {
  const { data, error } = (isGroup(given) ? group : criterion).safeParse(given, { reportInput: true });
  context.issues.push(...((error?.issues ?? []) as z.core.$ZodRawIssue[]));
  return data as Part;
});

const parts = z.array(part).optional();
const groupFields = z.strictObject({ name: name.optional(), all: parts, any: parts, none: parts });
const group = groupFields.refine((own) => lists.some((list) => own[list]?.length), 'must have a criterion');

export const cohortSource = z.object({ corpus: name, model: name.optional() });
export type CohortSource = z.output<typeof cohortSource>;

export const cohortDefinition = z.strictObject({
  name: name.optional(),
  description: z.string().max(5000).optional(),
  ...cohortSource.shape,
  ...groupFields.omit({ name: true }).shape,
});
export type CohortDefinition = z.output<typeof cohortDefinition>;

/** In the order of `lists`, depth first. Results and evidence list criteria in this order. */
export const criteriaIn = (part: Part): Criterion[] =>
  isCriterion(part) ? [part] : lists.flatMap((list) => part[list] ?? []).flatMap(criteriaIn);

export const isBounded = ({ above, below, atLeast, atMost }: ClinicalEvent): boolean =>
  [above, below, atLeast, atMost].some((bound) => bound !== undefined);

export function otherEventOf(own: Within): { direction: Direction; event: ClinicalEvent } {
  const direction = directions.find((each) => own[each])!;
  return { direction, event: own[direction]! };
}
