import type { Evaluation, Score, Scores } from '../../contract/learning/settings.ts';
import { piecesOf, spanKey, type Span } from '../text/document.ts';

export interface Counts {
  gold: number;
  predicted: number;
  exact: number;
  overlap: number;
}

export function percent(part: number, whole: number): number {
  return whole === 0 ? 0 : (100 * part) / whole;
}

export function score(matched: number, gold: number, predicted: number): Score {
  return {
    precision: percent(matched, predicted),
    recall: percent(matched, gold),
    f1: percent(2 * matched, gold + predicted),
    gold,
    predicted,
  };
}

export function shareText(a: Span, b: Span): boolean {
  return piecesOf(a).some(([start, end]) => piecesOf(b).some((other) => start < other[1] && other[0] < end));
}

/** What is left of each side once equal spans are paired, one to one. */
export function withoutExactPairs(gold: Span[], predicted: Span[]): [gold: Span[], predicted: Span[]] {
  const waiting = Map.groupBy(gold, spanKey);
  const unpaired = predicted.filter((span) => !waiting.get(spanKey(span))?.pop());
  return [[...waiting.values()].flat(), unpaired];
}

/**
 * Sweeps from left to right. The span that ends first takes the overlapping partner that ends first,
 * which for spans in one piece makes as many pairs as there can be.
 */
function countOverlapPairs(gold: Span[], predicted: Span[]): number {
  const entries = [gold, predicted].flatMap((spans, side) => spans.map((span) => ({ span, side })));
  const byStart = entries.toSorted((a, b) => a.span.start - b.span.start);
  const byEnd = entries.toSorted((a, b) => a.span.end - b.span.end);
  const open = [new Set<(typeof entries)[number]>(), new Set<(typeof entries)[number]>()];
  let opened = 0;
  let pairs = 0;
  for (const entry of byEnd) {
    for (; opened < byStart.length && byStart[opened].span.start < entry.span.end; opened++) {
      open[byStart[opened].side].add(byStart[opened]);
    }
    if (!open[entry.side].delete(entry)) continue;
    let partner: typeof entry | undefined;
    for (const other of open[1 - entry.side]) {
      if ((!partner || other.span.end < partner.span.end) && shareText(entry.span, other.span))
        partner = other;
    }
    if (partner && open[partner.side].delete(partner)) pairs++;
  }
  return pairs;
}

const unlabelled = (spans: Span[]): Span[] => spans.map((span) => ({ ...span, label: '' }));

/** Exact-span and overlap scores, with counts pooled over documents. */
export class Scorer {
  /** By label. */
  readonly counts = new Map<string, Counts>();
  private documents = 0;
  private samePlaces = 0;

  /** Adds one document, and returns how many of its spans match exactly. */
  add(gold: Span[], predicted: Span[]): number {
    this.documents++;
    this.samePlaces += gold.length - withoutExactPairs(unlabelled(gold), unlabelled(predicted))[0].length;
    let right = 0;
    const goldByLabel = Map.groupBy(gold, (span) => span.label);
    const predictedByLabel = Map.groupBy(predicted, (span) => span.label);
    for (const label of new Set([...goldByLabel.keys(), ...predictedByLabel.keys()])) {
      const wanted = goldByLabel.get(label) ?? [];
      const found = predictedByLabel.get(label) ?? [];
      const [missed, extra] = withoutExactPairs(wanted, found);
      const exact = wanted.length - missed.length;
      const counts = this.counts.get(label) ?? { gold: 0, predicted: 0, exact: 0, overlap: 0 };
      counts.gold += wanted.length;
      counts.predicted += found.length;
      counts.exact += exact;
      counts.overlap += exact + countOverlapPairs(missed, extra);
      this.counts.set(label, counts);
      right += exact;
    }
    return right;
  }

  result(): Evaluation {
    const exact = this.scores('exact');
    const anyLabel = score(this.samePlaces, exact.gold, exact.predicted);
    return { ...exact, overlap: this.scores('overlap'), anyLabel, documents: this.documents };
  }

  private scores(match: 'exact' | 'overlap'): Scores {
    const rows = [...this.counts].sort(([a], [b]) => (a < b ? -1 : 1));
    const total = (key: keyof Counts): number => rows.reduce((sum, [, counts]) => sum + counts[key], 0);
    return {
      ...score(total(match), total('gold'), total('predicted')),
      labels: Object.fromEntries(
        rows.map(([label, row]) => [label, score(row[match], row.gold, row.predicted)]),
      ),
    };
  }
}
