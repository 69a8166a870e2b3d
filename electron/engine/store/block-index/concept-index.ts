// Finds the spans of a block that have some concepts.
import type { ConceptCount } from '../queries/matches.ts';
import type { PartReader } from './block-index.ts';
import {
  allStrings,
  countUpTo,
  dictionaryOf,
  groupedBy,
  narrowest,
  packStrings,
  picked,
  Slicing,
  stringAt,
  type Codes,
  type Range,
  type Strings,
} from './columns.ts';
import type { RankedSpans, Spans } from './span-lists.ts';

const CONCEPT_SLICES = new Slicing(1000);

export interface ConceptParts {
  /** Their keys in order, each with the place where its spans start. */
  concepts: { keys: Strings; starts: Codes };
  /** A span is listed under each of its concepts. `repeated` has the ranks of those with several, by their place. */
  [slice: `of concepts ${number}`]: Spans & { repeated: Map<number, number> };
  /** Ranks are kept apart, since a count needs none and they would more than double what it reads. */
  [slice: `ranks of concepts ${number}`]: Codes;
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
  const listed = items.map((item) => linked[item]);
  return {
    concepts: { keys: packStrings(concepts.values), starts: narrowest(starts) },
    ...CONCEPT_SLICES.parts('of concepts', listed, (own) => ({
      slots: picked(spans.slots, own),
      kinds: picked(spans.kinds, own),
      repeated: new Map(
        own
          .entries()
          .filter(([, span]) => stored[span]!.includes('\n'))
          .map(([at, span]) => [at, spans.ranks[span]]),
      ),
    })),
    ...CONCEPT_SLICES.parts('ranks of concepts', listed, (own) => picked(spans.ranks, own)),
  };
}

/** Roughly, for a binary search. When many keys are sought, reading all of the block's keys is quicker. */
const STEPS_IN_A_SEARCH = 12;

export function placesOf(keys: Strings, sought: ReadonlySet<string>): number[] {
  const count = keys.starts.length - 1;
  if (sought.size * STEPS_IN_A_SEARCH > count)
    return allStrings(keys)
      .map((key, place) => (sought.has(key) ? place : -1))
      .filter((place) => place >= 0);
  return [...sought].flatMap((key) => {
    const place = countUpTo(keys, key) - 1;
    return place >= 0 && stringAt(keys, place) === key ? place : [];
  });
}

/** The spans of marked kinds and ranks that have one of the concepts, each once. Ranks are read only if they are asked for. */
export function spansWithConcepts(
  index: PartReader<ConceptParts>,
  sought: ReadonlySet<string>,
  kindMarks: Uint8Array,
  rankMarks: Uint8Array | undefined,
): RankedSpans {
  const { keys, starts } = index.part('concepts');
  const ranges = placesOf(keys, sought).map((place): Range => [starts[place], starts[place + 1]]);
  const most = ranges.reduce((sum, [start, end]) => sum + end - start, 0);
  const slots = new Uint16Array(most);
  const kinds = new Uint32Array(most);
  const places = new Uint32Array(most);
  const rankAt = CONCEPT_SLICES.reader((slice) => index.part(`ranks of concepts ${slice}`));
  const met = new Set<number>();
  let found = 0;
  for (const { slice, from, to } of ranges.flatMap((range) => CONCEPT_SLICES.over(range))) {
    const own = index.part(`of concepts ${slice}`);
    for (let at = from; at < to; at++) {
      const place = slice * CONCEPT_SLICES.size + at;
      if (!kindMarks[own.kinds[at]] || rankMarks?.[rankAt(place)] === 0) continue;
      const rank = own.repeated.get(at);
      if (rank !== undefined && met.size === met.add(rank).size) continue;
      slots[found] = own.slots[at];
      kinds[found] = own.kinds[at];
      places[found++] = place;
    }
  }
  let ranks: Codes | undefined;
  return {
    slots: slots.subarray(0, found),
    kinds: kinds.subarray(0, found),
    get ranks() {
      return (ranks ??= places.subarray(0, found).map(rankAt));
    },
  };
}

/** Each concept's spans of marked kinds, slots and ranks. `firstId` is that of the block's first note. */
export function countByConcept(
  index: PartReader<ConceptParts>,
  marks: Record<'kinds' | 'slots', Uint8Array> & { ranks: Uint8Array | undefined },
  firstId: number,
  mostIds: number,
): ConceptCount[] {
  const { keys, starts } = index.part('concepts');
  const counts: ConceptCount[] = [];
  for (let place = 0; place + 1 < starts.length; place++) {
    const own: ConceptCount = { key: '', mentions: 0, notes: 0, documentIds: [] };
    // A concept's spans are in the order of their notes.
    let last = -1;
    for (const { slice, from, to } of CONCEPT_SLICES.over([starts[place], starts[place + 1]])) {
      const { kinds, slots } = index.part(`of concepts ${slice}`);
      const ranks = marks.ranks && index.part(`ranks of concepts ${slice}`);
      for (let at = from; at < to; at++) {
        if (!marks.kinds[kinds[at]] || !marks.slots[slots[at]] || marks.ranks?.[ranks![at]] === 0) continue;
        own.mentions++;
        if (slots[at] !== last && ++own.notes <= mostIds) own.documentIds.push(firstId + slots[at]);
        last = slots[at];
      }
    }
    if (own.mentions > 0) counts.push(Object.assign(own, { key: stringAt(keys, place) }));
  }
  return counts;
}
