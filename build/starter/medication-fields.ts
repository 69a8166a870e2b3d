// MACCROBAT calls all of "5 mg twice daily" a dosage. A medication list needs the dose and the schedule apart.
import type { Span } from '../../electron/engine/text/document.ts';
import { segment } from '../../electron/engine/text/segment.ts';
import { ruleSpans } from './dosing-rules.ts';

const TRAILING_LINK = /(?:[\s,;(/]|\b(?:for|over|x|given|at|in)\b)*$/i;

const overlaps = (a: Span, b: Span): boolean => a.start < b.end && b.start < a.end;

/** What stands before the schedule is the dose. After it, only what the rules find counts. */
function divided(text: string, dosage: Span, ruled: Span[]): Span[] {
  const inside = ruled.filter((span) => overlaps(span, dosage));
  const schedule = inside.findIndex(({ label }) => label === 'frequency' || label === 'duration');
  if (schedule < 0) return [dosage];
  const dose = text.slice(dosage.start, inside[schedule].start).replace(TRAILING_LINK, '');
  return [...(dose ? [{ ...dosage, end: dosage.start + dose.length }] : []), ...inside.slice(schedule)];
}

/** Divides the dosages, and adds the schedules that the rules find in sentences about a drug. */
export function withSchedulesApart(text: string, spans: Span[]): Span[] {
  const ruled = ruleSpans(text);
  const apart = spans.flatMap((span) => (span.label === 'dosage' ? divided(text, span, ruled) : [span]));
  const aboutDrugs = Array.from(segment(text), (tokens): Span => {
    return { start: tokens[0].start, end: tokens.at(-1)!.end, label: '' };
  }).filter((sentence) => spans.some((span) => span.label === 'drug' && overlaps(span, sentence)));
  const added = ruled.filter(
    (span) =>
      (span.label === 'frequency' || span.label === 'duration') &&
      aboutDrugs.some((sentence) => overlaps(span, sentence)) &&
      !apart.some((other) => overlaps(span, other)),
  );
  return [...apart, ...added];
}
