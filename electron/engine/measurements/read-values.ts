// Gives each test of a note the values that the note reports for it.
import type { MeasuredValue } from '../../contract/concepts/values.ts';
import { isDrug, type KindOf } from '../clinical/entry-fields.ts';
import type { Span } from '../text/document.ts';
import { specimenOf } from './reading/context.ts';
import { isJoined, resultsInTurn } from './reading/in-turn.ts';
import { withLaboratoryNames } from './reading/laboratory-names.ts';
import { isAlsoDrug, subjectOf, type Subject } from './reading/names.ts';
import { resultBefore } from './reading/number-first.ts';
import { withLineFeeds } from './reading/patterns.ts';
import { resultAfter, type Reading } from './reading/prose.ts';
import { Tables } from './reading/tables.ts';

const MOST_JOINED = 12;

/** A model takes "potassium 4.1" for a drug now and then. Only a laboratory's unit or a decimal shows that it is none. */
function mayBeDose({ span, name }: Subject, [{ number, unit }]: MeasuredValue[], kindOf: KindOf): boolean {
  const isGiven = isDrug(span, kindOf) || kindOf(span.label) === 'treatment';
  return isGiven && isAlsoDrug(name) && !unit?.includes('/') && Number.isInteger(number * 2);
}

function completed(text: string, { span, isIndirect }: Subject, { values, place }: Reading): MeasuredValue[] {
  return values.map((value) => {
    const through = Math.max(span.end, Math.min(place[0], span.end + 60));
    const isOfField = /\[[HL]PF\]$/.test(value.unit ?? '');
    const specimen = value.test && (specimenOf(text, span, value.test, through) ?? (isOfField && 'urine'));
    return { ...value, ...(isIndirect && { isPart: true }), ...(specimen && { specimen }) };
  });
}

/** For those of the spans that have values: those, and where they stand. */
export function readValues(
  note: string,
  spans: Span[],
  kindOf: KindOf,
): Map<Span, Required<Pick<Span, 'values' | 'valuesAt'>>> {
  const text = withLineFeeds(note);
  const entities = spans
    .filter(({ label }) => [undefined, 'test', 'problem', 'treatment'].includes(kindOf(label)))
    .sort((a, b) => a.start - b.start);
  const subjects = withLaboratoryNames(
    text,
    entities,
    entities
      .flatMap((span) => subjectOf(text, span, kindOf(span.label)) ?? [])
      .sort((a, b) => a.span.start - b.span.start || b.end - a.end),
  );
  const tables = new Tables(text, new Set(subjects.map(({ span, start }) => Math.min(start, span.start))));
  const found: ReturnType<typeof readValues> = new Map();
  let reached = 0;
  const keep = (
    subject: Subject,
    reading: Reading | null | undefined,
    end = reading?.place[1] ?? 0,
  ): boolean => {
    if (!reading || mayBeDose(subject, reading.values, kindOf)) return false;
    found.set(subject.span, { values: completed(text, subject, reading), valuesAt: reading.place });
    reached = Math.max(reached, end);
    return true;
  };

  let joined: Subject[] = [];
  for (const [at, subject] of subjects.entries()) {
    const last = joined.at(-1);
    const isOpen = last && !found.has(last.span) && isJoined(text, last, subject);
    joined = isOpen ? [...joined.slice(1 - MOST_JOINED), subject] : [subject];
    // It lies between another test and that one's result.
    if (subject.end <= reached) continue;
    const inTable = tables.resultOf(subject);
    if (inTable !== undefined) {
      // Its result may lie in a later row, past other names.
      keep(subject, inTable, reached);
      continue;
    }
    const limit =
      subjects.slice(at + 1, at + 4).find(({ span }) => span.start >= subject.end)?.span.start ?? text.length;
    if (keep(subject, resultBefore(text, subject, reached)) || subject.start > subject.span.start) continue;
    const inTurn = resultsInTurn(text, joined, limit);
    if (inTurn) inTurn.forEach((reading, place) => keep(joined.at(place - inTurn.length)!, reading));
    else keep(subject, resultAfter(text, subject, limit));
  }
  return found;
}
