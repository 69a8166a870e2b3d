// An override is a fact that a person or a file states for some words. This finds the entities that each holds for.
import type { Fact, FactValue } from '../../contract/corrections.ts';
import type { Assertion, Status } from '../../contract/records.ts';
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

export interface Override extends Origin {
  fact: Fact;
  pieces: Range[];
  source: 'file' | 'person';
  value: FactValue;
}

export interface Match {
  /** What was stated for these very words: by a person, or else by a file. */
  exact?: Override;
  /** People's corrections of the same mention with fewer words or with more, in the order of the note. */
  related: Override[];
  /** Whether those agree and hold for the whole entity. */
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

export function originOf(span: Span | undefined, all: Span[]): Origin {
  if (!span) return { label: null, previousEnd: null, nextStart: null };
  const alike = all.filter(({ label }) => label === span.label);
  const ends = alike.map(({ end }) => end).filter((end) => end <= span.start);
  return {
    label: span.label,
    previousEnd: ends.length > 0 ? ends.reduce((a, b) => Math.max(a, b)) : null,
    nextStart: alike.find(({ start }) => start >= span.end)?.start ?? null,
  };
}

const placeOf = ({ pieces }: Override): Place => ({ start: pieces[0][0], end: pieces.at(-1)![1] });

/** Whether the inner words are what the outer ones name, as "pain" is in "chest pain". */
function isHead(text: string, inner: Place, outer: Place): boolean {
  return inner.end === outer.end && !LINK.test(text.slice(outer.start, inner.start));
}

/**
 * "Pain" says nothing of "pain medication", nor the test "lipase" of the problem "raised lipase". But models differ on
 * whether a biopsy is a treatment or a test, and a site's own label may stand for anything.
 */
function isSameKind(override: Override, span: Span, sharesHead: boolean, kindOf: KindOf): boolean {
  if (override.label?.toLowerCase() === span.label.toLowerCase()) return true;
  const [before, now] = [override.label, span.label].map((label) => {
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
function relatedSpans(text: string, override: Override, spans: Span[], kindOf: KindOf): Span[] {
  const place = placeOf(override);
  const touching = spans.filter((span) => overlap(span, place));
  if (touching.some((span) => isSamePlace(piecesOf(span), override.pieces))) return [];
  const holders = touching.filter(
    (span) =>
      liesIn(override.pieces, piecesOf(span)) &&
      isSameKind(override, span, isHead(text, place, span), kindOf),
  );
  const shortest = Math.min(...holders.map(({ start, end }) => end - start));
  if (holders.length > 0) return holders.filter(({ start, end }) => end - start === shortest);
  return touching.filter(
    (span) =>
      liesIn(piecesOf(span), override.pieces) &&
      isSameKind(override, span, false, kindOf) &&
      (isHead(text, span, place) ||
        (span.start === place.start && TAIL.test(text.slice(span.end, place.end)))),
  );
}

/** Not if the entity also takes in another that was left as it was, as "cancer pain" may take in "pain". */
function holdForWhole(text: string, related: Override[], span: Span): boolean {
  const first = related[0];
  const last = related.at(-1)!;
  if (related.some(({ value }) => value !== first.value)) return false;
  if (isHead(text, placeOf(last), span)) return true;
  return (first.previousEnd ?? 0) <= span.start && span.end <= (last.nextStart ?? Infinity);
}

/** `spans` are all that a layer has in the note. Those that match no override are left out. */
export function matchOverrides(
  text: string,
  spans: Span[],
  overrides: Override[],
  fact: Fact,
  kindOf: KindOf,
): Map<Span, Match> {
  const matches = new Map<Span, Match>();
  const matchOf = (span: Span): Match =>
    matches.getOrInsertComputed(span, () => ({ related: [], carries: false }));
  const own = overrides
    .filter((override) => override.fact === fact)
    .sort((a, b) => a.pieces[0][0] - b.pieces[0][0]);
  if (own.length === 0) return matches;
  const open = fact === 'status' ? spans.filter((span) => takesStatus(span, kindOf)) : spans;
  const byPlace = Map.groupBy(open, (span) => String(piecesOf(span)));
  for (const override of own) {
    for (const span of byPlace.get(String(override.pieces)) ?? []) {
      if (matchOf(span).exact?.source !== 'person') matchOf(span).exact = override;
    }
    if (override.source !== 'person') continue;
    for (const span of relatedSpans(text, override, open, kindOf)) matchOf(span).related.push(override);
  }
  for (const [span, match] of matches)
    match.carries = match.related.length > 0 && holdForWhole(text, match.related, span);
  return matches;
}

function fieldsOf({ fact, value, source }: Override): Partial<Span> {
  switch (fact) {
    case 'assertion':
      return { assertion: value as Assertion, assertedBy: source, cue: undefined };
    case 'status':
      return { status: value as Status, statusBy: source };
    case 'historical':
      return { historical: value === true || undefined, historicalBy: source };
  }
}

/** `spans` are all that a layer has in the note. Those for which the rules decide all of these facts are left out. */
export function overriddenFields(
  text: string,
  spans: Span[],
  overrides: Override[],
  facts: readonly Fact[],
  kindOf: KindOf,
): Map<Span, Partial<Span>> {
  const fields = new Map<Span, Partial<Span>>();
  for (const fact of facts) {
    for (const [span, { exact, related, carries }] of matchOverrides(text, spans, overrides, fact, kindOf)) {
      const override = exact ?? (carries ? related[0] : undefined);
      if (override) fields.set(span, { ...fields.get(span), ...fieldsOf(override) });
    }
  }
  return fields;
}
