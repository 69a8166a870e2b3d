// Checking spans against their quoted text, under the one way of counting that fits a whole file.
import type { Link } from '../../contract/concepts/links.ts';
import { setConcepts, type Range, type Span } from '../text/document.ts';
import type { SpanResult } from './collector.ts';
import { describeDepartures, locateOffsets, otherConventions, STANDARD, type Convention } from './offsets.ts';

/** A span as a file states it. */
export interface Claim {
  item: string;
  label: string;
  ranges: Range[];
  quote: string;
  concepts?: Link[];
}

export interface ClaimedText {
  text: string;
  claims: (Claim | { item: string; dropped: string })[];
}

type Placement = { pieces: Range[]; fit: 'exact' | 'spacing' } | { pieces?: Range[]; fit: null };

interface Reading {
  convention: Convention;
  placements: Map<Claim, Placement>;
  fitting: number;
}

const withoutSpaces = (text: string): string => text.normalize().replace(/\s+/g, '');
const inOrder = (pieces: Range[]): Range[] => pieces.toSorted((a, b) => a[0] - b[0]);

function place(text: string, { ranges, quote }: Claim, places: Map<number, number>): Placement {
  if (!ranges.every(([start, end]) => places.has(start) && places.has(end))) return { fit: null };
  const pieces = ranges.map(([start, end]): Range => [places.get(start)!, places.get(end)!]);
  // Spares copying a huge stretch of text for a short quote.
  if (pieces.reduce((sum, [start, end]) => sum + end - start, 0) > 2 * quote.length + 500)
    return { pieces, fit: null };
  const wordings = [pieces, inOrder(pieces)].map((order) =>
    order.map((piece) => text.slice(...piece)).join(' '),
  );
  if (wordings.includes(quote)) return { pieces, fit: 'exact' };
  const bare = withoutSpaces(quote);
  return bare !== '' && wordings.map(withoutSpaces).includes(bare)
    ? { pieces, fit: 'spacing' }
    : { pieces, fit: null };
}

function read(texts: ClaimedText[], convention: Convention): Reading {
  const reading: Reading = { convention, placements: new Map(), fitting: 0 };
  for (const { text, claims } of texts) {
    const stated = claims.filter((claim) => 'ranges' in claim);
    const offsets = stated.flatMap((claim) => claim.ranges.flat()).sort((a, b) => a - b);
    const places = locateOffsets(text, offsets, convention);
    for (const claim of stated) {
      const placement = place(text, claim, places);
      reading.placements.set(claim, placement);
      if (placement.fit) reading.fitting++;
    }
  }
  return reading;
}

/** The readings that fit most spans. Another convention must beat the standard one, and fit half the file. */
function bestReadings(texts: ClaimedText[], standard: Reading, hadByteOrderMark: boolean): Reading[] {
  let best = [standard];
  if (standard.fitting === standard.placements.size) return best;
  for (const convention of otherConventions(
    texts.map(({ text }) => text),
    hadByteOrderMark,
  )) {
    const reading = read(texts, convention);
    if (reading.fitting <= standard.fitting || reading.fitting < standard.placements.size / 2) continue;
    if (reading.fitting > best[0].fitting) best = [reading];
    else if (reading.fitting === best[0].fitting) best.push(reading);
  }
  return best;
}

function trimmed(text: string, pieces: Range[]): Range[] {
  return pieces
    .map(([start, end]): Range => {
      const words = text.slice(start, end);
      return [end - words.trimStart().length, start + words.trimEnd().length];
    })
    .filter(([start, end]) => start < end);
}

/** `pieces` are in order, and apart. */
export function spanOf(pieces: Range[], label: string): Span {
  const span = { start: pieces[0][0], end: pieces.at(-1)![1], label };
  return pieces.length > 1 ? { ...span, fragments: pieces } : span;
}

/** Pieces that touch are one piece, and so are those with only a line break between, as brat writes them. */
function joined(text: string, pieces: Range[]): Range[] {
  const fragments: Range[] = [];
  for (const [start, end] of inOrder(pieces)) {
    const last = fragments.at(-1);
    if (last && /^[\r\n]*$/.test(text.slice(last[1], start))) last[1] = Math.max(last[1], end);
    else fragments.push([start, end]);
  }
  return fragments;
}

function checkClaim(text: string, claim: Claim, standard: Reading, [best, ...tied]: Reading[]): SpanResult {
  const { item } = claim;
  const placement = best.placements.get(claim)!;
  if (!placement.pieces) return { item, dropped: 'Its offsets lie outside the text, or inside a character.' };
  if (!placement.fit) return { item, dropped: 'The text at its offsets is not the text that it quotes.' };
  const isElsewhere = (other: Placement): boolean => String(other.pieces) !== String(placement.pieces);
  if (tied.map((other) => other.placements.get(claim)!).some((other) => other.fit && isElsewhere(other))) {
    return {
      item,
      dropped: 'Two ways of counting offsets fit the file equally well, and put it in different places.',
    };
  }
  const { pieces, fit } = placement;
  const repairs = [
    isElsewhere(standard.placements.get(claim)!) &&
      `Its offsets count ${describeDepartures(best.convention).join(' and ')}.`,
    fit === 'spacing' &&
      'Its quoted text differs from the note only in white space, or in how accents are stored.',
    pieces.some(([start], index) => index > 0 && start <= pieces[index - 1][1]) &&
      'Its pieces were out of order, or touched.',
  ].filter((repair) => repair !== false);
  const span = spanOf(joined(text, fit === 'spacing' ? trimmed(text, pieces) : pieces), claim.label);
  if (claim.concepts?.length) {
    setConcepts(span, claim.concepts);
    span.linkedBy = 'file';
  }
  return { item, span, repair: repairs.join(' ') || undefined };
}

function validated(claim: ClaimedText['claims'][number]): ClaimedText['claims'][number] {
  if ('dropped' in claim) return claim;
  const { item, label, ranges, quote } = claim;
  if (label === '') return { item, dropped: 'It has no label.' };
  if (ranges.some(([start, end]) => start >= end))
    return { item, dropped: 'It does not end after it starts.' };
  if (quote === '') return { item, dropped: 'It quotes no text, so its offsets cannot be checked.' };
  return claim;
}

/** What becomes of each claim, for the texts of one file. */
export function alignClaims(claimed: ClaimedText[], hadByteOrderMark: boolean): SpanResult[][] {
  const texts = claimed.map(({ text, claims }) => ({ text, claims: claims.map(validated) }));
  const standard = read(texts, STANDARD);
  const best = bestReadings(texts, standard, hadByteOrderMark);
  return texts.map(({ text, claims }) =>
    claims.map((claim) => ('dropped' in claim ? claim : checkClaim(text, claim, standard, best))),
  );
}
