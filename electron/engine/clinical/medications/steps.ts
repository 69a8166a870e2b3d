// Splits the fields of a taper or a titration into its steps.
import { stepKinds } from '../../../contract/medications.ts';
import type { LabelKind } from '../../../contract/rules.ts';
import type { MedicationEntry, Span } from '../../text/document.ts';
import type { KindOf } from '../entry-fields.ts';
import { CHANGE, wordsBetween } from './doses.ts';

const THEN =
  /\b(?:then|followed by|thereafter|afterwards?|after (?:that|which)|subsequently|maintenance)\b|→|->/;
const NUMBERED_DAY = /\b(?:days?|weeks?) #?\d/;
/** A length of time that the model left inside a frequency, or unmarked. */
const LENGTH = /(?:\bfor|\bx|×) ?\w+ (?:days?|weeks?)\b/;
/** The same dose in other terms, or a choice. */
const SAME_DOSE = /\(|\b(?:or|total|equal\w*)\b|^(?:\W*|.*\b(?:use|take|give) )up to $/;
const FOR_EACH = /\beach\b(?! (?:day|morning|night|evening|week|eye|ear|nostril|meal))/;
const MOST_CHARACTERS_TO_THE_NEXT = 100;
const CONTEXT_CHARACTERS = 60;

interface Field {
  span: Span;
  kind: LabelKind;
  words: string;
  /** The words since the field before it. */
  lead: string;
}

const ofKind = (step: Field[], kind: LabelKind): Field[] => step.filter((field) => field.kind === kind);
const has = (step: Field[], kind: LabelKind): boolean => ofKind(step, kind).length > 0;

/** Doses at different times of one day, as in "20 units in the morning and 10 units at night", are not steps. */
function startsAStep([field, next]: Field[], step: Field[], isTaper: boolean): boolean {
  const { kind, words, lead } = field;
  const isSaid = THEN.test(lead) || /^(?:then|followed by)\b/.test(words);
  if (lead.length > MOST_CHARACTERS_TO_THE_NEXT) return false;
  if (kind === 'duration')
    return (
      has(step, 'dosage') &&
      has(step, 'duration') &&
      next?.kind === 'dosage' &&
      (isSaid || step[0].kind === kind)
    );
  if (!has(step, kind)) return false;
  if (isSaid) return true;
  if (SAME_DOSE.test(lead)) return false;
  if (CHANGE.test(lead) && /\bto\b/.test(lead)) return true;
  const hasLength = has(step, 'duration') || LENGTH.test(step.at(-1)!.words + lead);
  if (kind === 'frequency')
    return has(step, 'duration') && step.at(-1)!.kind === 'duration' && next?.kind === 'duration';
  return hasLength || NUMBERED_DAY.test(lead) || (isTaper && /^ ?(?:[,;/-][ /-]*(?:and )?|to )$/.test(lead));
}

/** Copies into each step the fields that the note gives once for several. */
function fillIn(steps: Field[][], ending: string): void {
  // In "10 mg tablets: take 4 tablets, then 3 tablets", the strength is of no one step.
  const [first, second] = steps.map((step) => ofKind(step, 'dosage'));
  const isStrength = ({ words }: Field): boolean => /\d ?(?:mg|mcg|g|%)/.test(words);
  if (
    first.length > second.length &&
    second.length > 0 &&
    isStrength(first[0]) &&
    (!second.some(isStrength) || /\b(?:tab|cap)/.test(first[1].lead))
  )
    steps[0] = steps[0].filter((field) => field !== first[0]);
  // In "300 mg daily, then twice daily", the dose goes on.
  for (let at = 1; at < steps.length; at++)
    if (!has(steps[at], 'dosage')) steps[at].unshift(...ofKind(steps[at - 1], 'dosage'));
  // In "40 mg, then 20 mg, each for a week", the end is for all.
  const last = steps.at(-1)!;
  const each = last.findIndex(({ kind, lead }) => kind !== 'dosage' && FOR_EACH.test(lead));
  const shared =
    each >= 0
      ? last.slice(each)
      : /^ each(?:\W|$)/.test(ending) && FOR_EACH.test(ending)
        ? last.slice(-1)
        : [];
  for (const step of steps) step.push(...shared.filter(({ kind }) => !has(step, kind)));
}

function stepsOf(text: string, { fields: spans, previous = [] }: MedicationEntry, kindOf: KindOf): Span[][] {
  // The words of a completed change of dose do not start a new step.
  const startOfLead = (from: number, { start }: Span): number =>
    Math.max(from, previous.findLast(({ end }) => end <= start)?.end ?? 0);
  const fields = spans
    .filter(({ label }) => stepKinds.some((kind) => kind === kindOf(label)))
    .map((span, at, own): Field => ({
      span,
      kind: kindOf(span.label)!,
      words: wordsBetween(text, span.start, span.end),
      lead: wordsBetween(
        text,
        startOfLead(own[at - 1]?.end ?? span.start - CONTEXT_CHARACTERS, span),
        span.start,
      ),
    }));
  if (fields.length < 2) return [];
  const isTaper = /taper|wean/.test(fields[0].lead);
  const steps = [[fields[0]]];
  for (let at = 1; at < fields.length; at++) {
    if (startsAStep(fields.slice(at, at + 2), steps.at(-1)!, isTaper)) steps.push([]);
    steps.at(-1)!.push(fields[at]);
  }
  if (steps.length < 2) return [];
  const { end } = fields.at(-1)!.span;
  fillIn(steps, wordsBetween(text, end, end + CONTEXT_CHARACTERS));
  return steps.map((step) => step.map(({ span }) => span));
}

export function withSteps(text: string, entry: MedicationEntry, kindOf: KindOf): MedicationEntry {
  const steps = stepsOf(text, entry, kindOf);
  return { ...entry, steps: steps.length > 0 ? steps : undefined };
}
