// Where a reader of vocabularies puts what it reads.
import type { Code, ConceptKind, NameRole } from '../../linking/vocabulary.ts';

export interface ConceptFacts {
  /** Of a concept's names, the first with the highest rank is its preferred one. */
  rank?: number;
  role?: NameRole;
  kind?: ConceptKind;
  type?: string;
  omop?: 'standard' | 'source';
}

/** Anything may be given twice. A link to a concept that never comes is dropped at the end, and counted. */
export interface VocabularySink {
  /** Adds the concept if it is new, and the name. */
  concept(code: string, name: string, facts?: ConceptFacts): void;
  /** These three are for a concept that has been added. */
  synonym(code: string, text: string, role?: NameRole): void;
  classify(code: string, kind: ConceptKind | undefined, type?: string): void;
  code(concept: string, code: Code, isBroader?: boolean): void;
  /** `isMapping` is for OMOP's "Maps to". */
  parent(child: string, parent: string, isMapping?: boolean): void;
  /** A later successor replaces an earlier one. */
  retired(code: string, successor: string): void;
  /** Called between rows, with the number of characters read since the last call. */
  advance(characters: number): void;
}
