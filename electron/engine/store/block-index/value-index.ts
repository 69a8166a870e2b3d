// Finds the spans of a block whose values pass a filter. They are kept as written, and converted as they are asked for.
import { keysOfValue, passes, type ValueFilter } from '../../measurements/filter.ts';
import { unpackValue } from '../values/value-columns.ts';
import type { PartReader } from './block-index.ts';
import {
  dictionaryOf,
  groupedBy,
  narrowest,
  packStrings,
  picked,
  Slicing,
  stringAt,
  type Codes,
  type Strings,
} from './columns.ts';
import { placesOf } from './concept-index.ts';
import { pickSpans, type RankedSpans } from './span-lists.ts';

const VALUE_SLICES = new Slicing(500);

type Slice = RankedSpans & { values: Strings; codes: Codes };

export interface ValueParts {
  /** The keys of the concepts that are measured, in order, each with the place where its values start. */
  measured: { keys: Strings; starts: Codes };
  /** A value is listed under each concept that it measures, or else under ''. */
  [slice: `by value ${number}`]: Slice;
}

/** `stored` has each span's values and its concepts' keys, both one to a line. */
export function indexValues(stored: [string | null, string | null][], spans: RankedSpans): ValueParts {
  const listed = stored.flatMap(([measured, concepts], span) =>
    (measured?.split('\n') ?? []).flatMap((line, at) => {
      const keys = keysOfValue(unpackValue(line), at, concepts?.split('\n') ?? []);
      return (keys.length > 0 ? keys : ['']).map((key) => ({ key, line, span }));
    }),
  );
  const concepts = dictionaryOf(listed.map(({ key }) => key));
  const { starts, items } = groupedBy(concepts.codes, concepts.values.length);
  return {
    measured: { keys: packStrings(concepts.values), starts: narrowest(starts) },
    ...VALUE_SLICES.parts('by value', items, (own) => {
      const places = own.map((item) => listed[item].span);
      const lines = dictionaryOf(Array.from(own, (item) => listed[item].line));
      return {
        slots: picked(spans.slots, places),
        kinds: picked(spans.kinds, places),
        ranks: picked(spans.ranks, places),
        values: packStrings(lines.values),
        codes: lines.codes,
      };
    }),
  };
}

/** A filter with what it has found of each value so far, since the same ones come in block after block. */
export class ValueTest {
  readonly concepts: ReadonlySet<string> | undefined;
  readonly #filter: ValueFilter;
  readonly #answers = new Map<string, boolean>();

  constructor(filter: ValueFilter) {
    this.#filter = filter;
    this.concepts = filter.concepts && new Set(filter.concepts);
  }

  passes(line: string): boolean {
    return this.#answers.getOrInsertComputed(line, () => passes(unpackValue(line), this.#filter));
  }
}

/** The spans of marked kinds and ranks that have a value that passes, each once. */
export function spansWithValues(
  index: PartReader<ValueParts>,
  test: ValueTest,
  kindMarks: Uint8Array,
  rankMarks: Uint8Array | undefined,
): RankedSpans {
  const { keys, starts } = index.part('measured');
  const ranges: [number, number][] = test.concepts
    ? placesOf(keys, test.concepts).map((place) => [starts[place], starts[place + 1]])
    : [[0, starts.at(-1)!]];
  const pieces = ranges
    .flatMap((range) => VALUE_SLICES.over(range))
    .map(({ slice, from, to }) => ({ spans: index.part(`by value ${slice}`), from, to }));
  const answers = new Map<Slice, boolean[]>(pieces.map(({ spans }) => [spans, []]));
  const met = new Set<number>();
  return pickSpans(pieces, kindMarks, rankMarks, (slice, at) => {
    const code = slice.codes[at];
    const isPassing = (answers.get(slice)![code] ??= test.passes(stringAt(slice.values, code)));
    return isPassing && met.size < met.add(slice.ranks[at]).size;
  });
}
