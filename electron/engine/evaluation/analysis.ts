// Tallies of how one set of spans differs from another, gathered a note at a time.
import { errorKinds, type Comparison } from '../../contract/learning/comparison.ts';
import { mentionOf, piecesOf, spanText, type Span } from '../text/document.ts';
import { nextToken } from '../text/tokens.ts';
import { differencesBetween } from './mistakes.ts';
import { percent, score, Scorer } from './score.ts';
import { sum } from './statistics.ts';

const THRESHOLDS = 20;
const THRESHOLDS_IN_A_BIN = 2;

type Label = string | null;

class Crosstab {
  readonly #rows = new Map<Label, Map<Label, number>>();

  add(row: Label, column: Label): void {
    const counts = this.#rows.getOrInsertComputed(row, () => new Map());
    counts.set(column, (counts.get(column) ?? 0) + 1);
  }

  /** The last row and column are for no label. */
  counts(labels: string[]): number[][] {
    const all = [...labels, null];
    return all.map((row) => all.map((column) => this.#rows.get(row)?.get(column) ?? 0));
  }
}

/** For each character, the label of the longest span over it. */
function labelsByCharacter(text: string, spans: Span[]): Label[] {
  const labels = Array<Label>(text.length).fill(null);
  for (const span of spans.toSorted((a, b) => a.end - a.start - (b.end - b.start)))
    for (const [start, end] of piecesOf(span)) labels.fill(span.label, start, end);
  return labels;
}

function cohensKappa(counts: number[][]): number | null {
  const total = sum(counts.flat());
  const agreed = sum(counts.map((row, at) => row[at])) / total;
  const byChance =
    sum(counts.map((row, at) => sum(row) * sum(counts.map((other) => other[at])))) / total ** 2;
  return byChance < 1 ? (agreed - byChance) / (1 - byChance) : null;
}

export class Analysis {
  readonly #scorer = new Scorer();
  readonly #spans = new Crosstab();
  readonly #words = new Crosstab();
  readonly #counts = Object.fromEntries(
    ['right', ...errorKinds].map((kind) => [kind, 0]),
  ) as Comparison['counts'];
  readonly #familiarity = { seen: { mentions: 0, found: 0 }, unseen: { mentions: 0, found: 0 } };
  #knowsTraining = false;
  readonly #byConfidence = Array.from({ length: THRESHOLDS }, () => ({ spans: 0, right: 0, confidence: 0 }));

  /** `seen` has the mentions that the candidate was trained on, where they are known. */
  add(text: string, reference: Span[], candidate: Span[], seen: Set<string> | null): void {
    this.#knowsTraining ||= seen !== null;
    this.#counts.right += this.#scorer.add(reference, candidate);
    const differences = differencesBetween(reference, candidate);
    for (const difference of differences) {
      this.#counts[difference.kind]++;
      this.#spans.add(difference.reference?.label ?? null, difference.candidate?.label ?? null);
    }
    const [missed, extra] = (['reference', 'candidate'] as const).map(
      (side) => new Set(differences.map((difference) => difference[side])),
    );
    for (const span of reference) {
      const tally = this.#familiarity[seen?.has(mentionOf(spanText(text, span))) ? 'seen' : 'unseen'];
      tally.mentions++;
      if (missed.has(span)) continue;
      tally.found++;
      this.#spans.add(span.label, span.label);
    }
    for (const span of candidate) {
      if (span.confidence === undefined) continue;
      const bin = this.#byConfidence[Math.min(THRESHOLDS - 1, Math.floor(span.confidence * THRESHOLDS))];
      bin.spans++;
      bin.confidence += span.confidence;
      bin.right += Number(!extra.has(span));
    }
    const wanted = labelsByCharacter(text, reference);
    const found = labelsByCharacter(text, candidate);
    for (let word = nextToken(text, 0); word; word = nextToken(text, word.end))
      this.#words.add(wanted[word.start], found[word.start]);
  }

  result(): Omit<Comparison, 'warnings'> {
    const scores = this.#scorer.result();
    const labels = Object.keys(scores.labels);
    const total = (key: 'spans' | 'right' | 'confidence', from: number, to = THRESHOLDS): number =>
      sum(this.#byConfidence.slice(from, to).map((bin) => bin[key]));
    const starts = [...this.#byConfidence.keys()];
    return {
      scores,
      kappa: cohensKappa(this.#words.counts(labels)),
      counts: this.#counts,
      confusion: { labels, counts: this.#spans.counts(labels) },
      familiarity: this.#knowsTraining ? this.#familiarity : null,
      thresholds: starts
        .filter((at) => total('spans', at) > 0)
        .map((at) => {
          const { precision, recall, f1 } = score(total('right', at), scores.gold, total('spans', at));
          return { threshold: (100 * at) / THRESHOLDS, precision, recall, f1 };
        }),
      reliability: starts
        .filter((at) => at % THRESHOLDS_IN_A_BIN === 0)
        .flatMap((at) => {
          const [spans, right, confidence] = (['spans', 'right', 'confidence'] as const).map((key) =>
            total(key, at, at + THRESHOLDS_IN_A_BIN),
          );
          return spans > 0
            ? [{ confidence: percent(confidence, spans), right: percent(right, spans), spans }]
            : [];
        }),
    };
  }
}
