// Which of the facts that people and files gave for a note's words hold for which of a layer's entities.
import type { Fact, FactValue } from '../../contract/corrections.ts';
import type { LabelKind } from '../../contract/rules.ts';
import { overlap, piecesOf, type Place, type Range, type Span } from '../text/document.ts';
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
  /** People's corrections of the same mention with fewer words or with more, in the order of the note. */
  related: GivenFact[];
  /** Whether those agree and speak for the whole entity. */
  carries: boolean;
}

/** After one of these, the last words of a phrase no longer name what it is, as in "screening for cancer". */
const LINK = /[,;/&]|\b(?:of|for|to|against|with|without|from|in|on|at|by|after|during|and|or|versus|vs)\b/i;

/** What follows a name without making it another thing: a value, a dose or a suffix such as "-XL". */
const TAIL = /^(?:[\s:=<>]*\d.*|-\p{L}{1,3})$/su;

const FAMILIES: Partial<Record<LabelKind, string>> = {
  problem: 'problem',
  reason: 'problem',
  treatment: 'treatment',
  drug: 'treatment',
  test: 'test',
};

export const isSamePlace = (a: Range[], b: Range[]): boolean => String(a) === String(b);

export const liesIn = (inner: Range[], outer: Range[]): boolean =>
  inner.every(([start, end]) => outer.some((piece) => piece[0] <= start && end <= piece[1]));

export function takesStatus(span: Span, kindOf: KindOf): boolean {
  const kind = kindOf(span.label);
  return span.status !== undefined || isDrug(span, kindOf) || kind === 'treatment' || kind === 'test';
}

const placeOf = ({ pieces }: GivenFact): Place => ({ start: pieces[0][0], end: pieces.at(-1)![1] });

/** Whether the inner words are what the outer ones name, as "pain" is in "chest pain". */
function isHead(text: string, inner: Place, outer: Place): boolean {
  return inner.end === outer.end && !LINK.test(text.slice(outer.start, inner.start));
}

/**
 * "Pain" says nothing of "pain medication", nor the test "lipase" of the problem "raised lipase". But models differ on
 * whether a biopsy is a treatment or a test, and a site's own label may stand for anything.
 */
function isSameKind(given: GivenFact, span: Span, sharesHead: boolean, kindOf: KindOf): boolean {
  if (given.label?.toLowerCase() === span.label.toLowerCase()) return true;
  const [before, now] = [given.label, span.label].map((label) => {
    const kind = label === null ? undefined : kindOf(label);
    return kind && FAMILIES[kind];
  });
  if (now === undefined) return false;
  return before === now || (sharesHead && (before === undefined || ![before, now].includes('problem')));
}

/**
 * A correction stays with an entity of its very words. Otherwise it goes to the innermost that holds them or, failing
 * that, to one that has left out a modifier or a value.
 */
function heirsOf(text: string, given: GivenFact, spans: Span[], kindOf: KindOf): Span[] {
  const place = placeOf(given);
  const touching = spans.filter((span) => overlap(span, place));
  if (touching.some((span) => isSamePlace(piecesOf(span), given.pieces))) return [];
  const holders = touching.filter(
    (span) =>
      liesIn(given.pieces, piecesOf(span)) && isSameKind(given, span, isHead(text, place, span), kindOf),
  );
  const shortest = Math.min(...holders.map(({ start, end }) => end - start));
  if (holders.length > 0) return holders.filter(({ start, end }) => end - start === shortest);
  return touching.filter(
    (span) =>
      liesIn(piecesOf(span), given.pieces) &&
      isSameKind(given, span, false, kindOf) &&
      (isHead(text, span, place) ||
        (span.start === place.start && TAIL.test(text.slice(span.end, place.end)))),
  );
}

/** Not if the entity also takes in another that was left as it was, as "cancer pain" may take in "pain". */
function speakForWhole(text: string, related: GivenFact[], span: Span): boolean {
  const [first, last] = [related[0], related.at(-1)!];
  if (related.some(({ value }) => value !== first.value)) return false;
  if (isHead(text, placeOf(last), span)) return true;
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
    bearings.getOrInsertComputed(span, () => ({ related: [], carries: false }));
  const own = givens.filter((given) => given.fact === fact).sort((a, b) => a.pieces[0][0] - b.pieces[0][0]);
  if (own.length === 0) return bearings;
  const open = fact === 'status' ? spans.filter((span) => takesStatus(span, kindOf)) : spans;
  const byPlace = Map.groupBy(open, (span) => String(piecesOf(span)));
  for (const given of own) {
    for (const span of byPlace.get(String(given.pieces)) ?? []) {
      if (bearingOn(span).exact?.giver !== 'person') bearingOn(span).exact = given;
    }
    if (given.giver !== 'person') continue;
    for (const span of heirsOf(text, given, open, kindOf)) bearingOn(span).related.push(given);
  }
  for (const [span, bearing] of bearings)
    bearing.carries = bearing.related.length > 0 && speakForWhole(text, bearing.related, span);
  return bearings;
}

/** Undefined where the rules decide. */
export function deciding({ exact, related, carries }: Bearing): GivenFact | undefined {
  return exact ?? (carries ? related[0] : undefined);
}
