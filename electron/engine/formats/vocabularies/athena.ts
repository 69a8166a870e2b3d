// OMOP's vocabulary tables, as Athena gives them. See https://ohdsi.github.io/CommonDataModel/cdm54.html#concept.
import type { ConceptKind } from '../../linking/vocabulary.ts';
import { standardCode } from '../../linking/vocabulary/codes.ts';
import { refuse } from '../wording.ts';
import { beside, refuseFile, topmost, type ReleaseFile } from './files.ts';
import type { VocabularyFormat } from './format.ts';
import { IdMap } from './id-map.ts';
import {
  ENGLISH,
  INCOMPLETE_ROWS,
  LINKS_TO_ABSENT,
  OTHER_RELATIONSHIPS,
  RETIRED_CONCEPTS,
  RETIRED_LINKS,
  type Reading,
} from './reading.ts';
import { eachRecord, hasColumns, type TableLayout } from './rows.ts';
import { kindOfSemanticTag, splitSemanticTag } from './semantic-types.ts';

const CONCEPT = {
  required: ['concept_id', 'concept_name', 'vocabulary_id', 'concept_code', 'domain_id'],
  optional: ['concept_class_id', 'standard_concept', 'invalid_reason'],
};
const SYNONYM = {
  required: ['concept_id', 'concept_synonym_name'],
  optional: ['language_concept_id'],
  endsInId: true,
};
const RELATIONSHIP = {
  required: ['concept_id_1', 'concept_id_2', 'relationship_id'],
  optional: ['invalid_reason'],
};
const ANCESTOR = { required: ['ancestor_concept_id', 'descendant_concept_id', 'min_levels_of_separation'] };

/** What is remembered of each concept, as bits. */
const [KEPT, RETIRED, STANDARD, INGREDIENT, HAS_PARENT, REPLACED] = [1, 2, 4, 8, 16, 32];

const KINDS = new Map<string, ConceptKind>([
  ['Condition', 'problem'],
  ['Drug', 'drug'],
  ['Measurement', 'test'],
  ['Procedure', 'procedure'],
  ['Device', 'device'],
  ['Regimen', 'therapy'],
]);
/** Other languages are named by their own concepts, where the download has them. */
const LANGUAGES: [string, string][] = [
  ['', ENGLISH],
  ['0', ENGLISH],
  ['4180186', ENGLISH],
  ['4093769', ENGLISH],
  ['4182511', 'Spanish'],
];

/** The first concept is below the second. Each has its reverse in the file, of which only the commonest are read. */
const UPWARDS = new Set([
  'Is a',
  'Maps to',
  'Brand name of',
  'Tradename of',
  'RxNorm is a',
  'RxNorm has ing',
  'Consists of',
  'Form of',
  'Contains',
  'Quantified form of',
  'Marketed form of',
  'Box of',
]);
const REVERSES = new Map([
  ['Subsumes', 'Is a'],
  ['Mapped from', 'Maps to'],
  ['Has tradename', 'Tradename of'],
  ['Has brand name', 'Brand name of'],
  ['RxNorm ing of', 'RxNorm has ing'],
  ['Concept replaces', 'Concept replaced by'],
]);
const REPLACEMENT = /^Concept (?:replaced by|same_as to)$/;

/** Databases write an empty cell in several ways. */
const isSet = (cell: string): boolean => !/^(?:|NULL|NA|\\N)$/i.test(cell);

function kindOf(domain: string, conceptClass: string): ConceptKind | undefined {
  if (domain === 'Observation') return conceptClass === 'Procedure' ? 'procedure' : undefined;
  if (/^(?:Dose Form|Supplier)/.test(conceptClass)) return 'other';
  return KINDS.get(domain) ?? (domain === '' || domain.includes('/') ? undefined : 'other');
}

/** SNOMED CT's fully specified names are among the synonyms. */
function withoutCommonTag(text: string): string {
  const [name, tag] = splitSemanticTag(text);
  return tag && kindOfSemanticTag(tag) !== 'other' ? name : text;
}

class AthenaReader {
  readonly #reading: Reading;
  readonly #concepts = new IdMap();
  readonly #languages = new Map(LANGUAGES);

  constructor(reading: Reading) {
    this.#reading = reading;
  }

  concepts(file: ReleaseFile): Promise<void> {
    const reading = this.#reading;
    return eachRecord(
      reading,
      file,
      CONCEPT,
      ([id, name, source, code, domain, conceptClass, standard, invalid]) => {
        if (!/^\d+$/.test(id))
          refuse('One of its concept ids is not a whole number. A spreadsheet may have changed it.');
        if (name.endsWith(' language') && !this.#languages.has(id))
          this.#languages.set(id, name.replace(/ language$/, ''));
        if (!reading.wants(source)) return;
        if (isSet(invalid)) {
          this.#concepts.set(id, RETIRED);
          return reading.leaveOut(RETIRED_CONCEPTS);
        }
        // Zero is "No matching concept".
        if (id === '0' || name.trim() === '') return reading.leaveOut(INCOMPLETE_ROWS);
        reading.languages.take(ENGLISH);
        const isStandard = standard === 'S';
        this.#concepts.set(
          id,
          KEPT | (isStandard ? STANDARD : 0) | (conceptClass === 'Ingredient' ? INGREDIENT : 0),
        );
        reading.sink.concept(id, name, {
          role: conceptClass === 'Brand Name' ? 'brand' : 'synonym',
          kind: kindOf(domain, conceptClass),
          type: domain,
          omop: isStandard ? 'standard' : 'source',
        });
        if (code !== '' && code !== 'OMOP generated') reading.sink.code(id, standardCode(source, code));
      },
    );
  }

  synonyms(file: ReleaseFile): Promise<void> {
    const reading = this.#reading;
    return eachRecord(reading, file, SYNONYM, ([id, text, language]) => {
      if (!(this.#concepts.get(id) & KEPT))
        return reading.leaveOut('Names of concepts that were not imported');
      if (reading.wants(null, this.#languages.get(language) ?? `Language ${language}`))
        reading.sink.synonym(id, withoutCommonTag(text));
    });
  }

  relationships(file: ReleaseFile): Promise<void> {
    return eachRecord(this.#reading, file, RELATIONSHIP, ([first, second, relationship, invalid]) => {
      if (first === second) return;
      const reverse = REVERSES.get(relationship);
      if (isSet(invalid)) this.#reading.leaveOut(RETIRED_LINKS);
      else if (reverse) this.#relate(second, first, reverse);
      else this.#relate(first, second, relationship);
    });
  }

  /** Parents imply the other ancestors, so those are kept only for a concept whose parents are all missing. */
  async ancestors(file: ReleaseFile): Promise<void> {
    let hasGaps = false;
    const each = (visit: (child: string, ancestor: string, levels: number) => void): Promise<void> =>
      eachRecord(this.#reading, file, ANCESTOR, ([ancestor, child, levels]) => {
        if (ancestor !== child) visit(child, ancestor, Number(levels));
      });
    const isOrphanBelow = (child: string, ancestor: string): boolean =>
      (this.#concepts.get(child) & (KEPT | HAS_PARENT)) === KEPT && (this.#concepts.get(ancestor) & KEPT) > 0;
    await each((child, ancestor, levels) => {
      if (levels <= 1) this.#relate(child, ancestor, 'Is a');
      else hasGaps ||= isOrphanBelow(child, ancestor);
    });
    if (hasGaps)
      await each(
        (child, ancestor) => isOrphanBelow(child, ancestor) && this.#reading.sink.parent(child, ancestor),
      );
  }

  #relate(from: string, to: string, relationship: string): void {
    const reading = this.#reading;
    const isReplacement = REPLACEMENT.test(relationship);
    if (!isReplacement && !UPWARDS.has(relationship)) return reading.leaveOut(OTHER_RELATIONSHIPS);
    const child = this.#concepts.get(from);
    const parent = this.#concepts.get(to);
    const isMapping = relationship === 'Maps to';
    if (child & RETIRED && parent && (isReplacement || isMapping)) {
      if (!(child & REPLACED)) reading.sink.retired(from, to);
      if (isReplacement) this.#concepts.set(from, child | REPLACED);
    } else if (!(child & parent & KEPT)) reading.leaveOut(LINKS_TO_ABSENT);
    // A brand is also the "Brand name of" each of its products, which are not above it.
    else if (isReplacement || (relationship === 'Brand name of' && !(parent & INGREDIENT)))
      reading.leaveOut(OTHER_RELATIONSHIPS);
    else {
      reading.sink.parent(from, to, isMapping && (parent & STANDARD) > 0);
      this.#concepts.set(from, child | HAS_PARENT);
    }
  }
}

export const athena: VocabularyFormat = (files) => {
  // The file of CPT-4 has no names. Athena's own tool adds its rows, with names, to the main file.
  const main = topmost(
    files.filter((file) => hasColumns(file, CONCEPT.required) && !/cpt4/i.test(file.name)),
  );
  const table = (name: RegExp, { required }: TableLayout): ReleaseFile | undefined =>
    (main ? beside(main, files) : files).find((file) => name.test(file.name) || hasColumns(file, required));
  const synonyms = table(/^concept_synonym\./i, SYNONYM);
  const relationships = table(/^concept_relationship\./i, RELATIONSHIP);
  const ancestors = table(/^concept_ancestor\./i, ANCESTOR);
  const others = [synonyms, relationships, ancestors].filter((file) => file !== undefined);
  if (!main) {
    if (others.length === 0) return undefined;
    const damaged = files.find(({ name }) => /^concept\./i.test(name));
    if (damaged)
      refuseFile(
        damaged,
        damaged.problem ?? "Its first line does not name the columns of OMOP's concept table.",
      );
    refuseFile(
      others[0],
      'It is only a part of an Athena download. Choose the whole folder, with CONCEPT.csv in it.',
    );
  }
  return {
    description: 'OMOP vocabularies from Athena',
    files: [main, ...others],
    async read(reading) {
      const reader = new AthenaReader(reading);
      await reader.concepts(main);
      if (synonyms) await reader.synonyms(synonyms);
      if (!relationships)
        reading.warn('CONCEPT_RELATIONSHIP.csv was not found, so no concept maps to a standard one.');
      if (reading.isPreview) return;
      if (relationships) await reader.relationships(relationships);
      if (ancestors) await reader.ancestors(ancestors);
    },
  };
};
