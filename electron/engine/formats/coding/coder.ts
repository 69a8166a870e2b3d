// The standard codes of entities, for OMOP and FHIR. A code is given only where it says no more than the note does.
import { LRUCache } from 'lru-cache';
import { CORE } from '../../../contract/concepts/concept.ts';
import { conceptKey, type Link } from '../../../contract/concepts/links.ts';
import type { MeasuredValue } from '../../../contract/concepts/values.ts';
import { findNamed } from '../../../contract/names.ts';
import type { KindOf } from '../../clinical/entry-fields.ts';
import { prefixedCode } from '../../linking/given.ts';
import { kindOfMention } from '../../linking/linker.ts';
import { nameKey } from '../../linking/name-key.ts';
import type { Code, Concept, ConceptKind, Vocabulary } from '../../linking/vocabulary.ts';
import { splitCode, standardCode } from '../../linking/vocabulary/codes.ts';
import { coreVocabulary, publishedName } from '../../linking/vocabulary/core.ts';
import { conceptsOf, spanText, type Span } from '../../text/document.ts';
import {
  assumesMore,
  classifies,
  isAnotherTest,
  isClassification,
  overstates,
  wordsLeftOut,
  wordsOfConcept,
} from './meaning.ts';
import { resultFor, resultOf, type Result } from './results.ts';
import { mappingIn, type Mapping } from './standard-concepts.ts';

const MOST_REMEMBERED = 20_000;
/** A link with a lower score has left some words out, even if they are all of one built-in name. */
const WHOLLY_LINKED = 0.95;

export type TitledCode = Code & { title?: string };

interface Coding {
  codes: TitledCode[];
  omop?: Mapping;
}

/** One thing that a mention names. */
export interface Term extends Coding {
  /** Undefined if it is unlinked, or if `isWithheld`. */
  link?: Link;
  kind?: ConceptKind;
  isWithheld?: true;
  results: Result[];
}

interface Reading {
  link: Link;
  mention: string;
  leftOut: string[];
  /** For a concept whose vocabulary does not say. */
  kind?: ConceptKind;
  isGiven: boolean;
}

export const WITHHELD =
  'No code is given for {span} whose concept would say more than the note does, as "knee pain" would for "no left knee pain".';

const isLoinc = ({ system }: Code): boolean => system === 'LOINC';

export class Coder {
  readonly #vocabularies: Vocabulary[];
  readonly #kindOf: KindOf;
  readonly #concepts = new LRUCache<string, Concept & { words: Set<string> }>({ max: MOST_REMEMBERED });
  readonly #codings = new LRUCache<string, Coding>({ max: MOST_REMEMBERED });
  #knowsOmop?: boolean;

  /** `imported` are all of the workspace's vocabularies, whichever the entities are linked to. */
  constructor(imported: Vocabulary[], kindOf: KindOf) {
    this.#vocabularies = imported;
    this.#kindOf = kindOf;
  }

  /** Whether any of them is from Athena. */
  get knowsOmop(): boolean {
    return (this.#knowsOmop ??= this.#vocabularies.some((vocabulary) => {
      const [first] = vocabulary.names();
      return first !== undefined && vocabulary.concept(first.code)?.omop !== undefined;
    }));
  }

  /** At least one, and one for each concept of "fever and cough". */
  termsOf(text: string, span: Span): Term[] {
    const { values = [] } = span;
    const links = conceptsOf(span);
    const uncoded = { codes: [], results: values.map(resultOf) };
    if (links.length === 0) return [uncoded];
    // A slice would keep its whole note in memory.
    const mention = structuredClone(spanText(text, span));
    const isGiven = span.linkedBy !== undefined;
    const leftOut = isGiven ? [] : this.#leftOut(mention, links);
    if (overstates(span, leftOut) || values.some(({ specimen }) => specimen))
      return [{ ...uncoded, isWithheld: true }];
    const labelled = kindOfMention(span, this.#kindOf) ?? undefined;
    const kind = labelled === 'treatment' ? 'procedure' : labelled;
    const isOneEach = links.length > 1 && values.length === links.length;
    if (links.length > 1 && values.length > 0 && !isOneEach) return [{ ...uncoded, isWithheld: true }];
    return links.map((link, at) =>
      this.#termOf({ link, mention, leftOut, kind, isGiven }, isOneEach ? [values[at]] : values),
    );
  }

  /** What one number of a pair measures, as the systolic of a blood pressure. */
  partOf(value: MeasuredValue): Term {
    const concept = coreVocabulary().concept(value.test ?? '');
    if (!concept) return { codes: [], results: [resultOf(value)] };
    const link = { vocabulary: CORE, code: concept.code, name: concept.name, score: 1, codes: concept.codes };
    return this.#termOf({ link, mention: link.name, leftOut: [], isGiven: false }, [
      { ...value, isPart: undefined },
    ]);
  }

  /** An imported vocabulary may lack the abbreviation or the brand by which the built-in one led to its concept. */
  #leftOut(mention: string, links: Link[]): string[] {
    const [{ vocabulary, score }] = links;
    const isKnownName =
      vocabulary !== CORE && score >= WHOLLY_LINKED && coreVocabulary().named(nameKey(mention)).length > 0;
    return isKnownName
      ? []
      : wordsLeftOut(
          mention,
          links.map((link) => this.#conceptOf(link).words),
        );
  }

  #termOf(reading: Reading, values: MeasuredValue[]): Term {
    const { link, mention, isGiven } = reading;
    const concept = this.#conceptOf(link);
    const plain = values.map(resultOf);
    const isOfClassification = link.vocabulary !== CORE && concept.codes.some(isClassification);
    if (isOfClassification && !isGiven && assumesMore(concept.name, mention))
      return { codes: [], results: plain, isWithheld: true };
    const term = { link, kind: concept.kind };
    const coding = this.#codingOf(reading, !isAnotherTest(reading.leftOut));
    const loinc = coding.codes.find(isLoinc);
    const results = values.map((value, at) =>
      loinc && !value.isPart ? resultFor(loinc.code, loinc.title, value) : plain[at],
    );
    return results.every((result) => result !== undefined)
      ? { ...term, ...coding, results }
      : { ...term, ...this.#codingOf(reading, false), results: plain };
  }

  #codingOf(reading: Reading, withLoinc: boolean): Coding {
    const { link, mention, leftOut, kind, isGiven } = reading;
    const key = JSON.stringify([conceptKey(link), mention, leftOut, kind, isGiven, withLoinc]);
    let coding = this.#codings.get(key);
    if (!coding) this.#codings.set(key, (coding = this.#findCoding(reading, withLoinc)));
    return coding;
  }

  #findCoding({ link, mention, leftOut, kind, isGiven }: Reading, withLoinc: boolean): Coding {
    const concept = this.#conceptOf(link);
    const isOwnCode = link.vocabulary !== CORE && concept.codes.length === 1;
    const isBorneOut = (code: TitledCode): boolean =>
      isClassification(code)
        ? (isGiven && isOwnCode) || classifies(code.title, mention, leftOut)
        : withLoinc || !isLoinc(code);
    const own = concept.codes
      .map((code) => ({
        ...code,
        title: this.#titleOf(code) ?? (isOwnCode && concept.name !== link.code ? concept.name : undefined),
      }))
      .filter(isBorneOut);
    const sought = { concept, codes: own, mention, kind: concept.kind ?? kind };
    const omop = this.#vocabularies
      .flatMap((vocabulary) => mappingIn(vocabulary, sought) ?? [])
      .filter(({ standards }) => withLoinc || !standards.some(({ codes }) => codes.some(isLoinc)))
      .sort((a, b) => Number(b.standards.length > 0) - Number(a.standards.length > 0))
      .at(0);
    // Each of several standard concepts is only a part of it. A map to a classification assumes what is not said.
    const standard = omop?.standards.length === 1 ? omop.standards[0] : undefined;
    const all = [
      ...(standard?.codes.map((code) => ({ ...code, title: standard.name })) ?? []),
      ...own,
      ...(concept.omop
        ? []
        : concept.broaderCodes.filter((code) => !isClassification(code) && !isLoinc(code))),
    ];
    const codes = Array.from(
      Map.groupBy(all, ({ system, code }) => `${system} ${code}`).values(),
      ([first]) => first,
    );
    return { codes, omop };
  }

  #titleOf(code: Code): string | undefined {
    const inAthena = this.#vocabularies.values().flatMap((vocabulary) =>
      vocabulary
        .withCode(code.system, code.code)
        .slice(0, 1)
        .flatMap((own) => vocabulary.concept(own) ?? []),
    );
    return publishedName(code) ?? inAthena.find(({ omop }) => omop)?.name;
  }

  /** A file's code, or one of a deleted vocabulary, is known only by what its link says. */
  #conceptOf(link: Link): Concept & { words: Set<string> } {
    let known = this.#concepts.get(conceptKey(link));
    if (known) return known;
    const vocabulary = findNamed([coreVocabulary(), ...this.#vocabularies], link.vocabulary);
    const concept = vocabulary?.concept(link.code) ?? {
      code: link.code,
      name: link.name,
      synonyms: [],
      parents: [],
      codes: [splitCode(prefixedCode(link)) ?? splitCode(link.code) ?? []]
        .flat()
        .concat(link.codes.filter((own) => !isClassification(own) || link.codes.length === 1))
        .map(({ system, code }) => standardCode(system, code)),
      broaderCodes: [],
    };
    this.#concepts.set(conceptKey(link), (known = { ...concept, words: wordsOfConcept(concept) }));
    return known;
  }
}
