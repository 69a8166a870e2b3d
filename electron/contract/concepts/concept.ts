// A vocabulary's concepts, as the engine and the window both know them.

export const CORE = 'core';

export type ConceptKind = 'problem' | 'drug' | 'test' | 'procedure' | 'device' | 'therapy' | 'other';

/** An `ambiguous` name needs its context. A `related` one is wider, narrower or only close in meaning. */
// They are stored by their place here, so a new one goes last.
export const NAME_ROLES = ['synonym', 'abbreviation', 'brand', 'ambiguous', 'related'] as const;
export type NameRole = (typeof NAME_ROLES)[number];

export interface Code {
  system: string;
  code: string;
}

export interface Concept {
  /** In a vocabulary from Athena, its OMOP concept id. */
  code: string;
  name: string;
  /** Left out where the vocabulary does not say. `other` is known to be none of the rest, such as an organ. */
  kind?: ConceptKind;
  /** What its source calls that kind: OMOP's domain, UMLS's semantic type or SNOMED CT's tag. */
  type?: string;
  synonyms: { text: string; role: NameRole }[];
  /** They include a product's ingredients, and the standard concepts that it maps to. */
  parents: string[];
  /** The same concept in standard systems, its own included. */
  codes: Code[];
  /** Codes that it is only classified under, as by SNOMED CT's map to ICD-10. No join follows them. */
  broaderCodes: Code[];
  /** `standardIds` is its own id if it is standard, and otherwise those that it maps to. */
  omop?: { id: number; standardIds: number[] };
  /** Words that show when an ambiguous name means this concept. */
  context?: string[];
  /** A test's usual unit, in UCUM. */
  unit?: string;
  /** In g/mol. */
  molarMass?: number;
}

export type ConceptHeading = Pick<Concept, 'code' | 'name' | 'kind'>;

export interface ListedConcept extends ConceptHeading {
  /** An OMOP concept's own system and code, which tell it from others of the same name. */
  source?: Code;
}

export interface FoundConcept extends ListedConcept {
  /** The name or the code that matched the search. */
  matched: string;
}

export const codeText = ({ system, code }: Code): string => `${system} ${code}`;
