// Which resource each of a note's entities becomes, or why it becomes none.
import { isDrug, type KindOf } from '../../../clinical/entry-fields.ts';
import { spanKey, spanText, type MedicationEntry, type Span } from '../../../text/document.ts';
import { BLANK } from '../../output/losses.ts';
import type { Exported } from '../../output/entities.ts';
import { allergenNamedIn, isNoAllergy, reactionsOf } from './allergies.ts';
import { isGeneral, isGeneralTest, isHeadingWording, isProcedure } from './wording.ts';

export const resourceTypes = [
  'Condition',
  'MedicationStatement',
  'Procedure',
  'Observation',
  'AllergyIntolerance',
  'ServiceRequest',
] as const;
export type ResourceType = (typeof resourceTypes)[number];

/** A `part` is written inside another entity's resource. */
export type Classification = { type: ResourceType } | { loss: string } | 'part';

const LOSSES = {
  noResource:
    'Left out: {span} tied to no drug, or with a label that the rules do not take for a problem, drug, treatment or test.',
  noAssertion: 'Left out: {span} with no assertion, as in a note that is not in English.',
  heading: 'Left out: {span} with only the words of a heading.',
  general: 'Left out: {span} with only general words, such as "medications" or "symptoms".',
  notThePatients:
    "Left out: {span} absent, hypothetical, conditional or someone else's, or a drug, treatment or test that is only possible.",
  noEntry: 'Left out: {drug} with no medication entry.',
  noProcedure:
    'Left out: {treatment} neither marked as a drug nor worded as a procedure, such as a diet, a walking aid or a drug that the model did not recognise.',
  testNotDone: 'Left out: {test} declined, put off or not done.',
  looseReaction: 'Left out: {problem} listed among allergies, but tied to no allergen.',
};

const OPENS_LINE = /(?:^|[\r\n]|[.:;!?]\s|\s\s)[\s#*=-]*$/;
const ENDS_HEADING = /^[ \t*=]*(?::|[\r\n]|[-–—] |$)/;
const NEARBY = 16;
const PROCEDURE_LABEL = /procedure|surgery|operation/i;

/** An allergen is conditional under "Allergies", and may be only suspected. */
const mayHave = ({ assertion }: Span): boolean =>
  assertion === 'present' || assertion === 'conditional' || assertion === 'possible';

/** Whether what is said of a drug, treatment or test is said of the patient, and agrees with its status. */
function isThePatients({ assertion, status, section }: Span): boolean {
  if (assertion === 'present') return true;
  // "Not allergic to penicillin" does not say whether it is taken.
  if (assertion === 'absent')
    return section !== 'Allergies' && (status === 'not-taken' || status === 'stopped' || status === 'held');
  return assertion !== 'associated_with_someone_else' && status === 'planned';
}

export class ResourceClassifier {
  readonly #text: string;
  readonly #kindOf: KindOf;
  readonly #entries: Map<string, MedicationEntry[]>;
  readonly #fields: Set<string>;
  readonly #secondNames: Set<string>;
  readonly #reactions: Map<string, Span[]>;
  /** The allergen of each reaction. */
  readonly #allergens: Map<string, string>;
  readonly #written: Set<string>;

  /** `written` are the spans that will be classified. */
  constructor({ text, entries = [], unfiltered }: Exported, written: Span[], kindOf: KindOf) {
    const all = (unfiltered ?? written).toSorted((a, b) => a.start - b.start);
    this.#text = text;
    this.#kindOf = kindOf;
    this.#written = new Set(written.map(spanKey));
    this.#entries = Map.groupBy(entries, ({ drug }) => spanKey(drug));
    this.#fields = new Set(
      entries.flatMap(({ fields, previous = [] }) => [...fields, ...previous].map(spanKey)),
    );
    this.#secondNames = new Set(entries.flatMap(({ otherNames = [] }) => otherNames.map(spanKey)));
    const reactions = reactionsOf(
      text,
      all.filter((span) => this.#isAllergen(span) && !this.#secondNames.has(spanKey(span))),
      all.filter(({ label }) => kindOf(label) === 'problem'),
    );
    this.#reactions = new Map(reactions.entries().map(([allergen, own]) => [spanKey(allergen), own]));
    this.#allergens = new Map(
      this.#reactions
        .entries()
        .flatMap(([key, own]) => own.map((reaction) => [spanKey(reaction), key] as const)),
    );
  }

  entriesOf(drug: Span): MedicationEntry[] {
    return this.#entries.get(spanKey(drug)) ?? [];
  }

  reactionsTo(allergen: Span): Span[] {
    return this.#reactions.get(spanKey(allergen)) ?? [];
  }

  classify(span: Span): Classification {
    const key = spanKey(span);
    const words = spanText(this.#text, span);
    const kind = isDrug(span, this.#kindOf) ? 'drug' : this.#kindOf(span.label);
    if (kind !== 'problem' && kind !== 'drug' && kind !== 'treatment' && kind !== 'test')
      return this.#fields.has(key) ? 'part' : { loss: LOSSES.noResource };
    if (!/[^\s\p{Cc}]/u.test(words)) return { loss: BLANK };
    if (!span.assertion) return { loss: LOSSES.noAssertion };
    if (this.#secondNames.has(key)) return 'part';
    if (isHeadingWording(words) && this.#standsAsHeading(span)) return { loss: LOSSES.heading };
    if (this.#isAllergen(span))
      return isGeneral(words) ? { loss: LOSSES.general } : { type: 'AllergyIntolerance' };
    if (kind === 'problem') return this.#forProblem(span, words);
    if (!isThePatients(span)) return { loss: LOSSES.notThePatients };
    if (kind === 'test' ? isGeneralTest(words) : isGeneral(words)) return { loss: LOSSES.general };
    if (kind === 'drug')
      return this.#entries.has(key) ? { type: 'MedicationStatement' } : { loss: LOSSES.noEntry };
    if (kind === 'treatment' && !PROCEDURE_LABEL.test(span.label) && !isProcedure(words))
      return { loss: LOSSES.noProcedure };
    if (span.status === 'planned') return { type: 'ServiceRequest' };
    if (kind === 'treatment') return { type: 'Procedure' };
    return (span.status ?? 'active') === 'active' ? { type: 'Observation' } : { loss: LOSSES.testNotDone };
  }

  #isAllergen(span: Span): boolean {
    if (!mayHave(span)) return false;
    if (this.#kindOf(span.label) !== 'problem') return span.status === 'allergy';
    return allergenNamedIn(spanText(this.#text, span)) !== undefined;
  }

  #standsAsHeading(span: Span): boolean {
    const { start, end, heading } = span;
    const words = spanText(this.#text, span);
    // A model may have marked only a part of it, such as the last word of "PHYSICAL EXAMINATION".
    const within = heading?.indexOf(words) ?? -1;
    if (within >= 0 && this.#text.startsWith(heading!, start - within) && isHeadingWording(heading!))
      return true;
    return (
      this.#kindOf(span.label) === 'test' &&
      OPENS_LINE.test(this.#text.slice(Math.max(0, start - NEARBY), start)) &&
      ENDS_HEADING.test(this.#text.slice(end, end + NEARBY))
    );
  }

  #forProblem(span: Span, words: string): Classification {
    const allergen = this.#allergens.get(spanKey(span));
    if (allergen && this.#written.has(allergen)) return 'part';
    if (allergen || isNoAllergy(words) || (span.assertion !== 'present' && span.assertion !== 'possible'))
      return { loss: LOSSES.notThePatients };
    if (span.section === 'Allergies' && span.assertedBy === 'rules') return { loss: LOSSES.looseReaction };
    return isGeneral(words) ? { loss: LOSSES.general } : { type: 'Condition' };
  }
}
