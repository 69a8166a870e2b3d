// Sorts the differences between two sets of spans in one note into kinds of error.
import type { ErrorKind } from '../../contract/learning/comparison.ts';
import { piecesOf, type Span } from '../text/document.ts';
import { shareText, withoutExactPairs } from './score.ts';

export interface Difference {
  kind: ErrorKind;
  reference: Span | null;
  candidate: Span | null;
}

const placeOf = (span: Span): string => piecesOf(span).join(';');
const sharedLength = (a: Span, b: Span): number => Math.min(a.end, b.end) - Math.max(a.start, b.start);
export const startOf = ({ reference, candidate }: Difference): number =>
  Math.min(reference?.start ?? Infinity, candidate?.start ?? Infinity);

/** The same words first, then the same label. An overlap with another label counts as a wrong label. */
function rankOf(reference: Span, candidate: Span): number {
  if (placeOf(reference) === placeOf(candidate)) return 0;
  return reference.label === candidate.label ? 1 : 2;
}

function overlappingPairs(missed: Span[], extra: Span[]): [Span, Span][] {
  const waiting = extra.toSorted((a, b) => b.start - a.start);
  let open: Span[] = [];
  return missed
    .toSorted((a, b) => a.start - b.start)
    .flatMap((reference) => {
      while ((waiting.at(-1)?.start ?? Infinity) < reference.end) open.push(waiting.pop()!);
      open = open.filter(({ end }) => end > reference.start);
      return open
        .filter((candidate) => shareText(reference, candidate))
        .map((candidate): [Span, Span] => [reference, candidate]);
    });
}

/** In order of position. Each span is in one difference at most. */
export function differencesBetween(reference: Span[], candidate: Span[]): Difference[] {
  const [missed, extra] = withoutExactPairs(reference, candidate);
  const unpaired = [new Set(missed), new Set(extra)];
  const differences: Difference[] = [];
  const pairs = overlappingPairs(missed, extra).sort(
    (a, b) => rankOf(...a) - rankOf(...b) || sharedLength(...b) - sharedLength(...a),
  );
  for (const pair of pairs) {
    if (!pair.every((span, side) => unpaired[side].has(span))) continue;
    pair.forEach((span, side) => unpaired[side].delete(span));
    differences.push({
      kind: pair[0].label === pair[1].label ? 'wrong boundary' : 'wrong label',
      reference: pair[0],
      candidate: pair[1],
    });
  }
  for (const span of unpaired[0]) differences.push({ kind: 'miss', reference: span, candidate: null });
  for (const span of unpaired[1]) differences.push({ kind: 'false alarm', reference: null, candidate: span });
  return differences.sort((a, b) => startOf(a) - startOf(b));
}
