import { labelFor, type NoteAnnotations } from '../../electron/contract/annotation.ts';
import type { Label, Span } from '../../electron/contract/records.ts';
import { keyOf, type Highlight } from '../reader/layout.ts';
import { keysOf } from './edits.ts';
import { SpanMask } from './span-mask.ts';
import { snap, type Units } from './units.ts';

/** Longer phrases do not recur. */
const LONGEST_PHRASE = 200;

/** A model's spans under the corpus's names for their labels, and separately those whose label the corpus lacks. */
export function matchLabels(found: Span[], labels: Label[]): { usable: Highlight[]; foreign: Span[] } {
  const names = new Map(
    [...new Set(found.map(({ label }) => label))].map((label) => [label, labelFor(labels, label)?.name]),
  );
  const usable: Highlight[] = [];
  const foreign: Span[] = [];
  for (const span of found) {
    const label = names.get(span.label);
    if (label === undefined) foreign.push(span);
    else usable.push({ ...span, label, suggested: 'model' });
  }
  return { usable, foreign };
}

/** The same whole words throughout the note, by key, whatever the spacing. Letter case counts only in the likes of "AS" and "Mg". */
export function occurrencesOf(text: string, words: Units, span: Span): Map<string, Highlight> {
  const phrase = text.slice(span.start, span.end);
  if (span.fragments || phrase.length > LONGEST_PHRASE || !/[\p{L}\p{N}]/u.test(phrase)) return new Map();
  const pattern = phrase.replace(/[$()*+.?[\\\]^{|}]/g, '\\$&').replace(/\s+/g, '\\s+');
  const isAbbreviation = phrase.length <= 2 || /^\p{Lu}{3,4}$/u.test(phrase);
  const found = [...text.matchAll(new RegExp(pattern, isAbbreviation ? 'gu' : 'giu'))]
    .map(({ index, 0: match }): Highlight => ({
      start: index,
      end: index + match.length,
      label: span.label,
      suggested: 'phrase',
    }))
    .filter(({ start, end }) => `${snap(words, start, end)}` === `${start},${end}`);
  return new Map(found.map((place) => [keyOf(place), place]));
}

/**
 * Sorts candidates into those to show and those that were rejected. None overlaps an annotation or another that is
 * shown. On exactly the same words the person's label wins. On any other overlap the model does, as it saw the context.
 */
export function chooseSuggestions(
  length: number,
  note: Pick<NoteAnnotations, 'spans' | 'rejected'>,
  fromModel: Highlight[],
  fromPhrases: Highlight[],
): { open: Highlight[]; rejected: Highlight[] } {
  const chosen = { open: [] as Highlight[], rejected: [] as Highlight[] };
  if (fromModel.length + fromPhrases.length === 0) return chosen;
  const taken = new SpanMask(length, note.spans);
  const isFree = (span: Span): boolean => !taken.touches(span);
  const rejected = keysOf(note.rejected);
  const placeOf = ({ start, end, fragments }: Span): string => `${fragments ?? `${start},${end}`}`;
  const phrases = new Map(fromPhrases.filter(isFree).map((span) => [placeOf(span), span]));
  const candidates = [...fromModel.map((span) => phrases.get(placeOf(span)) ?? span), ...phrases.values()];
  for (const span of new Set(candidates)) {
    if (!isFree(span)) continue;
    if (rejected.has(keyOf(span))) {
      chosen.rejected.push(span);
    } else {
      chosen.open.push(span);
      taken.add(span);
    }
  }
  return chosen;
}
