// Which of the facts that people and files gave for a note's words hold for which of a layer's entities.
import type { Fact, FactValue } from '../../contract/corrections.ts';
import type { LabelKind } from '../../contract/rules.ts';
import { piecesOf, type Range, type Span } from '../text/document.ts';
import { isDrug, type KindOf } from './entry-fields.ts';

/** The entity on which a person made a correction. All are null if that is not known. */
export interface Origin {
  label: string | null;
  /** Where the nearest entities with the same label ended and began, in the layer that the person saw. */
  previousEnd: number | null;
  nextStart: number | null;
}

export interface GivenFact extends Origin {
  fact: Fact;
  pieces: Range[];
  giver: 'file' | 'person';
  value: FactValue;
}

export interface Bearing {
  /** What was given for these very words: by a person, or else by a file. */
  exact?: GivenFact;
  /** People's corrections of fewer words that lie in the entity, in the order of the note. */
  within: GivenFact[];
  /** Whether those agree and speak for the whole entity. */
  carries: boolean;
}

/** After one of these, the last words of a phrase no longer name what it is, as in "screening for cancer". */
const LINK = /[,;/&]|\b(?:of|for|to|against|with|without|from|in|on|at|by|after|during|and|or)\b/i;

const FAMILIES: Partial<Record<LabelKind, string>> = {
  problem: 'problem',
  reason: 'problem',
  treatment: 'treatment',
  drug: 'treatment',
  test: 'test',
};

export const isSamePlace = (a: Range[], b: Range[]): boolean => String(a) === String(b);

const liesIn = (inner: Range[], outer: Range[]): boolean =>
  inner.every(([start, end]) => outer.some((piece) => piece[0] <= start && end <= piece[1]));

export function takesStatus(span: Span, kindOf: KindOf): boolean {
  const kind = kindOf(span.label);
  return span.status !== undefined || isDrug(span, kindOf) || kind === 'treatment' || kind === 'test';
}

/** Whether these words are what the entity names, as "pain" is in "chest pain". */
function isHead(text: string, { pieces }: GivenFact, span: Span): boolean {
  return pieces.at(-1)![1] === span.end && !LINK.test(text.slice(span.start, pieces[0][0]));
}

/** "Pain" says nothing of "pain medication". But a "biopsy" that was taken for a treatment is the test "liver biopsy". */
function isSameThing(text: string, given: GivenFact, span: Span, kindOf: KindOf): boolean {
  if (given.label?.toLowerCase() === span.label.toLowerCase()) return true;
  const [before, now] = [given.label, span.label].map((label) => {
    const kind = label === null ? undefined : kindOf(label);
    return kind && FAMILIES[kind];
  });
  return now !== undefined && (before === now || isHead(text, given, span));
}

/** A correction stays with an entity of its very words, and otherwise goes to the innermost that holds them. */
function heirsOf(text: string, given: GivenFact, spans: Span[], kindOf: KindOf): Span[] {
  const holders = spans.filter((span) => liesIn(given.pieces, piecesOf(span)));
  if (holders.some((span) => isSamePlace(piecesOf(span), given.pieces))) return [];
  const alike = holders.filter((span) => isSameThing(text, given, span, kindOf));
  const shortest = Math.min(...alike.map(({ start, end }) => end - start));
  return alike.filter(({ start, end }) => end - start === shortest);
}

/** Not if the entity also takes in another that was left as it was, as "cancer pain" may take in "pain". */
function speakForWhole(text: string, within: GivenFact[], span: Span): boolean {
  const [first, last] = [within[0], within.at(-1)!];
  if (within.some(({ value }) => value !== first.value)) return false;
  if (isHead(text, last, span)) return true;
  return (first.previousEnd ?? 0) <= span.start && span.end <= (last.nextStart ?? Infinity);
}

/** `spans` are all that a layer has in the note. Those on which nothing bears are left out. */
export function bearingsOn(
  text: string,
  spans: Span[],
  givens: GivenFact[],
  fact: Fact,
  kindOf: KindOf,
): Map<Span, Bearing> {
  const bearings = new Map<Span, Bearing>();
  const bearingOn = (span: Span): Bearing =>
    bearings.getOrInsertComputed(span, () => ({ within: [], carries: false }));
  const own = givens.filter((given) => given.fact === fact).sort((a, b) => a.pieces[0][0] - b.pieces[0][0]);
  if (own.length === 0) return bearings;
  const open = fact === 'status' ? spans.filter((span) => takesStatus(span, kindOf)) : spans;
  const byPlace = Map.groupBy(open, (span) => String(piecesOf(span)));
  for (const given of own) {
    for (const span of byPlace.get(String(given.pieces)) ?? []) {
      if (bearingOn(span).exact?.giver !== 'person') bearingOn(span).exact = given;
    }
    if (given.giver !== 'person') continue;
    for (const span of heirsOf(text, given, open, kindOf)) bearingOn(span).within.push(given);
  }
  for (const [span, bearing] of bearings)
    bearing.carries = bearing.within.length > 0 && speakForWhole(text, bearing.within, span);
  return bearings;
}

/** Undefined where the rules decide. */
export function deciding({ exact, within, carries }: Bearing): GivenFact | undefined {
  return exact ?? (carries ? within[0] : undefined);
}
