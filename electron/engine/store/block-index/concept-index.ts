// Finds the spans of a block that have some concepts.
import type { PartReader } from './block-index.ts';
import {
  countUpTo,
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
import { pickSpans, type RankedSpans } from './span-lists.ts';

const CONCEPT_SLICES = new Slicing(1000);

export interface ConceptParts {
  /** Their keys in order, each with the place where its spans start. */
  concepts: { keys: Strings; starts: Codes };
  /** A span is listed under each of its concepts. */
  [slice: `by concept ${number}`]: RankedSpans;
}

/** `stored` has each span's keys, one to a line. */
export function indexConcepts(stored: (string | null)[], spans: RankedSpans): ConceptParts {
  const keys: string[] = [];
  const linked: number[] = [];
  for (const [span, lines] of stored.entries())
    for (const key of lines?.split('\n') ?? []) {
      keys.push(key);
      linked.push(span);
    }
  const concepts = dictionaryOf(keys);
  const { starts, items } = groupedBy(concepts.codes, concepts.values.length);
  return {
    concepts: { keys: packStrings(concepts.values), starts: narrowest(starts) },
    ...CONCEPT_SLICES.parts(
      'by concept',
      items.map((item) => linked[item]),
      (own) => ({
        slots: picked(spans.slots, own),
        kinds: picked(spans.kinds, own),
        ranks: picked(spans.ranks, own),
      }),
    ),
  };
}

/** A search takes about this many steps, so for more keys than the block has over this, reading all is quicker. */
const STEPS_IN_A_SEARCH = 12;

export function placesOf(keys: Strings, sought: ReadonlySet<string>): number[] {
  const count = keys.starts.length - 1;
  if (sought.size * STEPS_IN_A_SEARCH > count)
    return [...Array(count).keys()].filter((place) => sought.has(stringAt(keys, place)));
  return [...sought].flatMap((key) => {
    const place = countUpTo(keys, key) - 1;
    return place >= 0 && stringAt(keys, place) === key ? place : [];
  });
}

/** The spans of marked kinds and ranks that have one of the concepts, each once. */
export function spansWithConcepts(
  index: PartReader<ConceptParts>,
  sought: ReadonlySet<string>,
  kindMarks: Uint8Array,
  rankMarks: Uint8Array | undefined,
): RankedSpans {
  const { keys, starts } = index.part('concepts');
  const places = placesOf(keys, sought);
  const pieces = places
    .flatMap((place) => CONCEPT_SLICES.over([starts[place], starts[place + 1]]))
    .map(({ slice, from, to }) => ({ spans: index.part(`by concept ${slice}`), from, to }));
  if (places.length < 2) return pickSpans(pieces, kindMarks, rankMarks);
  const met = new Set<number>();
  return pickSpans(pieces, kindMarks, rankMarks, ({ ranks }, at) => met.size < met.add(ranks[at]).size);
}
