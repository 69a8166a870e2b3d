import { labelFor, type Label, type NoteAnnotations } from '../../electron/contract/annotation.ts';
import type { Span } from '../../electron/contract/records.ts';
import { keyOf, rangesOf, type Highlight } from '../reader/layout.ts';
import { snap, type Units } from './units.ts';

/** Longer phrases do not recur. */
const LONGEST_PHRASE = 200;

/** A model's spans under the corpus's names for their labels, and apart from them those that have no such name. */
export function translate(found: Span[], labels: Label[]): { usable: Highlight[]; foreign: Span[] } {
  const names = new Map(
    [...new Set(found.map(({ label }) => label))].map((label) => [label, labelFor(labels, label)?.name]),
  );
  const [usable, foreign]: Highlight[][] = [[], []];
  for (const span of found) {
    const label = names.get(span.label);
    if (label === undefined) foreign.push(span);
    else usable.push({ ...span, label, suggested: 'model' });
  }
  return { usable, foreign };
}

/** The same whole words elsewhere in the note, whatever the spacing. Letter case counts only in the likes of "AS" and "Mg". */
export function occurrencesOf(text: string, words: Units, span: Span): Highlight[] {
  if (span.fragments || span.end - span.start > LONGEST_PHRASE) return [];
  const phrase = text.slice(span.start, span.end);
  if (!/[\p{L}\p{N}]/u.test(phrase)) return [];
  const pattern = phrase.replace(/[$()*+.?[\\\]^{|}]/g, '\\$&').replace(/\s+/g, '\\s+');
  const isAbbreviation = phrase.length <= 2 || /^\p{Lu}{3,4}$/u.test(phrase);
  return [...text.matchAll(new RegExp(pattern, isAbbreviation ? 'gu' : 'giu'))]
    .map(({ index, 0: match }): Highlight => ({
      start: index,
      end: index + match.length,
      label: span.label,
      suggested: 'phrase',
    }))
    .filter(({ start, end }) => start !== span.start && `${snap(words, start, end)}` === `${start},${end}`);
}

/**
 * Sorts candidates into those to show and those that were rejected. None lies on an annotation or on another that is
 * shown. Over the very same words the person's label beats the model's; elsewhere the model has read the context.
 */
export function sift(
  length: number,
  note: Pick<NoteAnnotations, 'spans' | 'rejected'>,
  fromModel: Highlight[],
  fromPhrases: Highlight[],
): { open: Highlight[]; rejected: Highlight[] } {
  const sifted = { open: [] as Highlight[], rejected: [] as Highlight[] };
  if (fromModel.length + fromPhrases.length === 0) return sifted;
  const taken = new Uint8Array(length);
  const take = (span: Span): void => rangesOf(span).forEach((range) => taken.fill(1, ...range));
  const isFree = (span: Span): boolean =>
    rangesOf(span).every((range) => !taken.subarray(...range).includes(1));
  note.spans.forEach(take);

  const rejected = new Set(note.rejected.map(keyOf));
  const placeOf = (span: Span): string => rangesOf(span).join(';');
  const phrases = new Map(fromPhrases.map((span) => [placeOf(span), span]));
  const candidates = [...fromModel.map((span) => phrases.get(placeOf(span)) ?? span), ...phrases.values()];
  for (const span of new Set(candidates)) {
    if (!isFree(span)) continue;
    if (rejected.has(keyOf(span))) {
      sifted.rejected.push(span);
    } else {
      sifted.open.push(span);
      take(span);
    }
  }
  return sifted;
}
