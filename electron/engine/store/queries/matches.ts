// The one interface through which lists and counts read the entities that pass a filter, a block at a time.
import type { EntityCounts, EntityOrder } from '../../../contract/entities.ts';
import type { KindColumn, Value } from './filter.ts';

export type SortValue = string | number;

/** One span that passes. */
export interface Hit {
  value: SortValue;
  documentId: number;
}

export interface Sorting {
  order: EntityOrder;
  descending: boolean;
  limit: number;
  /** False for a value that comes too late to be wanted. It only saves work. */
  isWanted(value: SortValue): boolean;
}

export interface MentionCounts {
  /** A mention may come more than once. */
  mentions: EntityCounts['mentions'];
  /** The work that it took, in slices of the index or in notes read. */
  reads: number;
}

export interface ConceptCount {
  key: string;
  mentions: number;
  notes: number;
  /** The first few of those notes. */
  documentIds: number[];
}

/** What passes in some of one block's notes. */
export interface Matches {
  /** How many pass in each note, by its slot in the block. Undefined if it is plain that none does. */
  bySlot(): Int32Array | undefined;
  byLabel(): EntityCounts['labels'];
  byMention(): MentionCounts;
  /** The notes in which one that passes has this very mention. */
  notesWith(mention: string): number[];
  byConcept(mostIds: number): ConceptCount[];
  /** The first ones, in order of value and then of note. */
  firstHits(sorting: Sorting): Hit[];
  /** A value may come more than once. */
  valuesOf(column: KindColumn): Value[];
  /** For a filter that asks nothing of the spans. */
  byHeading(): { heading: string; count: number }[];
}
