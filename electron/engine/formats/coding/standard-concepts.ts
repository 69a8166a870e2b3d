// The standard concepts of OMOP that a concept of any vocabulary stands for.
import { initialsOf } from '../../linking/definitions.ts';
import { nameKey, stemsOf } from '../../linking/name-key.ts';
import type { Code, Concept, ConceptKind, Vocabulary } from '../../linking/vocabulary.ts';

export interface Mapping {
  /** The concept of Athena that matched, standard or not. */
  source: Concept;
  /** Itself, or those that it maps to. A code for a combination maps to several. */
  standards: Concept[];
}

/** The domains to look in, in turn. OMOP has imaging among its procedures. */
const DOMAINS: Record<ConceptKind, ConceptKind[]> = {
  problem: ['problem'],
  drug: ['drug'],
  test: ['test', 'procedure'],
  procedure: ['procedure', 'test'],
  device: ['device'],
  therapy: ['procedure', 'therapy'],
  other: [],
};
/** A key has lost the order of the words, which matters around these. */
const ORDERED = /\b(?:to|from|without|induced|due|secondary|after|on)\b|\d\D+\d/i;

const idsOf = ({ standards }: Mapping): string => String(standards.map(({ code }) => code));
const isStandard = ({ source, standards }: Mapping): boolean => standards.at(0)?.code === source.code;

function mappingOf(athena: Vocabulary, code: string): Mapping[] {
  const source = athena.concept(code);
  if (!source?.omop) return [];
  return [{ source, standards: source.omop.standardIds.flatMap((id) => athena.concept(String(id)) ?? []) }];
}

/** Those that have this very name, of the closest sort that there is. */
function namesakes(athena: Vocabulary, name: string, kind: ConceptKind): Mapping[] {
  const found = athena
    .named(nameKey(name))
    .filter((own) => own.kind === kind && own.role !== 'related')
    .filter(({ text }) => !ORDERED.test(name) || String(stemsOf(text)) === String(stemsOf(name)))
    .flatMap(({ code, isPreferred }) => mappingOf(athena, code).map((own) => ({ ...own, isPreferred })))
    .filter(({ standards }) => standards.length === 1 && standards[0].kind === kind);
  const sorts = [found.filter((own) => isStandard(own) && own.isPreferred), found.filter(isStandard), found];
  return sorts.find(({ length }) => length > 0) ?? [];
}

/**
 * The name that the note uses, the concept's own, and then its synonyms together. A synonym that only adds words to
 * the concept's name may be a narrower concept in Athena, as "congestive heart failure" is.
 */
function namesToTry({ name, synonyms }: Concept, mention: string): string[][] {
  const full = synonyms.filter(({ role }) => role === 'synonym').map(({ text }) => text);
  const stems = new Set(stemsOf(mention));
  const addsWords = (text: string): boolean => new Set(stemsOf(text)).isSupersetOf(new Set(stemsOf(name)));
  const isUsed = (text: string): boolean =>
    stemsOf(text).every((stem) => stems.has(stem)) || (mention.length > 2 && initialsOf(text) === mention);
  return [
    full.filter((text) => addsWords(text) && isUsed(text)),
    [name],
    full.filter((text) => !addsWords(text)),
  ];
}

function byName(
  athena: Vocabulary,
  concept: Concept,
  mention: string,
  kind: ConceptKind,
): Mapping | undefined {
  for (const domain of DOMAINS[kind])
    for (const [at, names] of namesToTry(concept, mention).entries()) {
      const found = names.flatMap((name) => namesakes(athena, name, domain));
      if (new Set(found.map(idsOf)).size === 1) return found[0];
      // Where the concept's own name is ambiguous, no synonym settles it.
      if (found.length > 0 && at > 0) return undefined;
    }
  return undefined;
}

export interface Sought {
  concept: Concept;
  /** Those of its codes that say no more than the mention does. */
  codes: Code[];
  mention: string;
  /** The domain in which its name is sought. Without one, only its codes are. */
  kind?: ConceptKind;
}

/** Undefined in a vocabulary that is not Athena's. A map from a classification may be inexact, so a name goes before it. */
export function mappingIn(
  athena: Vocabulary,
  { concept, codes, mention, kind }: Sought,
): Mapping | undefined {
  const isOwn = concept.omop !== undefined && athena.heading(concept.code)?.name === concept.name;
  const claiming = isOwn
    ? [codes.length === concept.codes.length ? [concept.code] : []]
    : codes.map(({ system, code }) => athena.withCode(system, code));
  const byCode = claiming.flatMap((own) => (own.length === 1 ? mappingOf(athena, own[0]) : []));
  const mapped = byCode.filter(({ standards }) => standards.length > 0);
  const direct = isOwn ? mapped.at(0) : mapped.find(isStandard);
  if (direct) return direct;
  const named = kind && byName(athena, concept, mention, kind);
  return named
    ? (mapped.find((own) => idsOf(own) === idsOf(named)) ?? named)
    : (mapped.at(0) ?? byCode.at(0));
}
