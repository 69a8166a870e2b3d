// Medication entries, scored as i2b2 2009 does: a field earns nothing unless it is tied to the right drug.
import { fieldKinds, type EntryScores } from '../../contract/rules.ts';
import { fieldsByKind, type KindOf } from '../clinical/entry-fields.ts';
import { piecesOf, type MedicationEntry, type Span } from '../text/document.ts';
import { percent, score } from './score.ts';
import { sum } from './statistics.ts';

const FIELDS = ['drug', ...fieldKinds] as const;
type Field = (typeof FIELDS)[number];
/** An entry, with each field as the offsets of its words. */
type EntryWords = Record<Field, Set<number>>;
type Counts = [right: number, gold: number, predicted: number];

/** Words are what lies between spaces, and are known by where they start. */
function wordsOf(text: string, spans: Span[]): Set<number> {
  const words = new Set<number>();
  for (const [start, end] of spans.flatMap(piecesOf)) {
    let first = start;
    while (first > 0 && /\S/.test(text[first - 1]) && /\S/.test(text[first])) first--;
    for (const { index } of text.slice(first, end).matchAll(/\S+/g)) words.add(first + index);
  }
  return words;
}

const total = (count: (field: Field) => number): number => sum(FIELDS.map(count));

/** Pairs the entries whose drugs share a word, one to one and the most similar first. */
function pairsOf(gold: EntryWords[], predicted: EntryWords[]): [EntryWords, EntryWords][] {
  const byWord = Map.groupBy(
    predicted.flatMap((entry) => [...entry.drug].map((word) => ({ word, entry }))),
    ({ word }) => word,
  );
  const candidates = gold.flatMap((own) =>
    [...new Set([...own.drug].flatMap((word) => byWord.get(word) ?? []).map(({ entry }) => entry))].map(
      (other) => ({
        own,
        other,
        similarity:
          total((field) => own[field].intersection(other[field]).size) /
          total((field) => own[field].size + other[field].size),
      }),
    ),
  );
  const used = new Set<EntryWords>();
  return candidates
    .sort((a, b) => b.similarity - a.similarity)
    .filter(({ own, other }) => !used.has(own) && !used.has(other) && used.add(own).add(other))
    .map(({ own, other }) => [own, other]);
}

export class EntryScorer {
  readonly #kindOf: KindOf;
  readonly #records: Record<'exact' | 'inexact', Record<Field, Counts>>[] = [];

  constructor(kindOf: KindOf) {
    this.#kindOf = kindOf;
  }

  add(text: string, goldEntries: MedicationEntry[], predictedEntries: MedicationEntry[]): void {
    const [gold, predicted] = [goldEntries, predictedEntries].map((entries) =>
      entries.map(({ drug, fields }) => {
        const spans = { drug: [drug], ...fieldsByKind(fields, this.#kindOf) };
        return Object.fromEntries(FIELDS.map((field) => [field, wordsOf(text, spans[field])])) as EntryWords;
      }),
    );
    const pairs = pairsOf(gold, predicted);
    function counted(
      sizeOf: (words: Set<number>) => number,
      rightIn: (a: Set<number>, b: Set<number>) => number,
    ): Record<Field, Counts> {
      const countsOf = (field: Field): Counts => [
        sum(pairs.map(([own, other]) => rightIn(own[field], other[field]))),
        sum(gold.map((entry) => sizeOf(entry[field]))),
        sum(predicted.map((entry) => sizeOf(entry[field]))),
      ];
      return Object.fromEntries(FIELDS.map((field) => [field, countsOf(field)])) as Record<Field, Counts>;
    }
    this.#records.push({
      exact: counted(
        ({ size }) => Math.min(size, 1),
        (a, b) => Number(a.size > 0 && a.symmetricDifference(b).size === 0),
      ),
      inexact: counted(
        ({ size }) => size,
        (a, b) => a.intersection(b).size,
      ),
    });
  }

  result(): EntryScores | null {
    if (this.#records.length === 0) return null;
    return {
      documents: this.#records.length,
      exact: this.#scores('exact'),
      inexact: this.#scores('inexact'),
    };
  }

  #scores(match: 'exact' | 'inexact'): EntryScores['exact'] {
    const summed = (all: Counts[]): Counts =>
      [0, 1, 2].map((at) => sum(all.map((counts) => counts[at]))) as Counts;
    const rows = (['all', ...FIELDS] as const).map((field) => {
      const records = this.#records.map((record) =>
        field === 'all' ? summed(Object.values(record[match])) : record[match][field],
      );
      const scored = records
        .filter(([, gold]) => field === 'all' || gold > 0)
        .map((counts) => score(...counts).f1);
      return [field, { ...score(...summed(records)), byRecord: percent(sum(scored), 100 * scored.length) }];
    });
    return Object.fromEntries(rows);
  }
}
