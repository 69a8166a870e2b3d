// SNOMED CT in Release Format 2. See the SNOMED CT Release File Specification, https://snomed.org/rfs.
import { standardCode } from '../../linking/vocabulary/codes.ts';
import { refuseFile, type ReleaseFile } from './files.ts';
import type { VocabularyFormat } from './format.ts';
import { IdMap } from './id-map.ts';
import {
  LINKS_TO_ABSENT,
  OTHER_RELATIONSHIPS,
  RETIRED_CONCEPTS,
  RETIRED_LINKS,
  type Reading,
} from './reading.ts';
import { eachRecord, hasColumns } from './rows.ts';
import { kindOfSemanticTag, splitSemanticTag } from './semantic-types.ts';

const VERSION = ['id', 'effectiveTime', 'active'];
const MEMBER = ['refsetId', 'referencedComponentId'];
const TABLES = {
  concepts: { name: /sct2_Concept_/i, columns: ['definitionStatusId'] },
  descriptions: { name: /sct2_Description_/i, columns: ['conceptId', 'languageCode', 'typeId', 'term'] },
  languages: { name: /Refset_Language/i, columns: [...MEMBER, 'acceptabilityId'] },
  relationships: { name: /sct2_Relationship_/i, columns: ['sourceId', 'destinationId', 'typeId'] },
  maps: { name: /Refset_(?:Extended|Complex)Map/i, columns: [...MEMBER, 'mapRule', 'mapTarget'] },
  associations: { name: /_cRefset_Association/i, columns: [...MEMBER, 'targetComponentId'] },
};
type Table = keyof typeof TABLES;

const FULLY_SPECIFIED_NAME = '900000000000003001';
const DEFINITION = '900000000000550004';
const PREFERRED = '900000000000548007';
const US_ENGLISH = '900000000000509007';
const IS_A = '116680003';
/** REPLACED BY and SAME AS. */
const SUCCESSIONS = ['900000000000526001', '900000000000527005'];
const MAP_SYSTEMS = new Map([
  ['447562003', 'ICD10'],
  ['6011000124106', 'ICD10CM'],
  ['999002271000000101', 'ICD10'],
]);
/** The other rules depend on the patient, such as on their age. */
const UNCONDITIONAL = /^(?:(?:OTHERWISE )?TRUE)?$/;

const [ACTIVE, INACTIVE, NAMED] = [1, 2, 3];
/** A description's best standing in the language reference sets. */
const STANDING = { withdrawn: 1, acceptable: 2, preferred: 3, preferredInUs: 4 };

class Rf2Reader {
  readonly #reading: Reading;
  readonly #files: Record<Table, ReleaseFile[]>;
  readonly #concepts = new IdMap();

  constructor(reading: Reading, files: Record<Table, ReleaseFile[]>) {
    this.#reading = reading;
    this.#files = files;
  }

  concepts(): Promise<void> {
    return this.#eachLatest('concepts', (id, isActive) => {
      this.#concepts.set(id, isActive ? ACTIVE : INACTIVE);
      if (!isActive) this.#reading.leaveOut(RETIRED_CONCEPTS);
    });
  }

  async descriptions(): Promise<void> {
    const reading = this.#reading;
    const standings = reading.isPreview ? new IdMap() : await this.#standings();
    await this.#eachLatest('descriptions', (id, isActive, [concept, language, type, term]) => {
      if (type === DEFINITION) return reading.leaveOut('Definitions');
      const standing = standings.get(id);
      if (!isActive || standing === STANDING.withdrawn)
        return reading.leaveOut('Names that are no longer valid');
      const state = this.#concepts.get(concept);
      if (state !== ACTIVE && state !== NAMED)
        return reading.leaveOut('Names of concepts that were not imported');
      if (!reading.wants(null, language)) return;
      const isFullName = type === FULLY_SPECIFIED_NAME;
      const [name, tag] = isFullName ? splitSemanticTag(term) : [term];
      const rank = isFullName ? STANDING.acceptable : standing >= STANDING.preferred ? standing : 0;
      reading.sink.concept(concept, name, { rank: 8 * Number(language === 'en') + rank });
      if (tag && language === 'en') reading.sink.classify(concept, kindOfSemanticTag(tag), tag);
      if (state === NAMED) return;
      this.#concepts.set(concept, NAMED);
      reading.sink.code(concept, { system: 'SNOMED', code: concept });
    });
  }

  relationships(): Promise<void> {
    const reading = this.#reading;
    return this.#eachLatest('relationships', (_, isActive, [child, parent, type]) => {
      if (!isActive) reading.leaveOut(RETIRED_LINKS);
      else if (type !== IS_A) reading.leaveOut(OTHER_RELATIONSHIPS);
      else if (this.#concepts.get(child) === NAMED && this.#concepts.get(parent) === NAMED)
        reading.sink.parent(child, parent);
      else reading.leaveOut(LINKS_TO_ABSENT);
    });
  }

  maps(): Promise<void> {
    return this.#eachLatest('maps', (_, isActive, [set, concept, rule, target]) => {
      if (!isActive || target === '' || this.#concepts.get(concept) !== NAMED) return;
      const system = MAP_SYSTEMS.get(set);
      if (!system) this.#reading.leaveOut('Mappings to other systems than ICD-10');
      else if (!UNCONDITIONAL.test(rule))
        this.#reading.leaveOut('Mappings that depend on facts about the patient');
      // A question mark stands for a seventh character that depends on the visit.
      else this.#reading.sink.code(concept, standardCode(system, target.replace(/X{0,3}\?$/, '')), true);
    });
  }

  associations(): Promise<void> {
    return this.#eachLatest('associations', (_, isActive, [set, concept, successor]) => {
      if (isActive && SUCCESSIONS.includes(set) && this.#concepts.get(concept) === INACTIVE)
        this.#reading.sink.retired(concept, successor);
    });
  }

  async #standings(): Promise<IdMap> {
    const standings = new IdMap();
    await this.#eachLatest('languages', (_, isActive, [set, description, acceptability]) => {
      const preferred = set === US_ENGLISH ? STANDING.preferredInUs : STANDING.preferred;
      const standing = !isActive
        ? STANDING.withdrawn
        : acceptability === PREFERRED
          ? preferred
          : STANDING.acceptable;
      standings.set(description, Math.max(standing, standings.get(description)));
    });
    return standings;
  }

  /** A Full release has every version of a row, in no order, and an extension can have a later one than its edition. */
  async #eachLatest(
    table: Table,
    visit: (id: string, isActive: boolean, values: string[]) => void,
  ): Promise<void> {
    const layout = {
      required: [...VERSION, ...TABLES[table].columns],
      endsInId: table !== 'maps' && table !== 'associations',
    };
    const latest = new IdMap();
    // A row that is not yet published has no date.
    const timeOf = (written: string): number => Number(written) || 99_999_999;
    for (const file of this.#files[table])
      await eachRecord(this.#reading, file, layout, ([id, time]) =>
        latest.set(id, Math.max(latest.get(id), timeOf(time))),
      );
    for (const file of this.#files[table])
      await eachRecord(this.#reading, file, layout, ([id, time, active, ...values]) => {
        if (latest.get(id) !== timeOf(time)) return;
        // The same version in another file is not taken again.
        latest.set(id, 1);
        visit(id, active === '1', values);
      });
  }
}

const isKind =
  (kind: string) =>
  ({ name }: ReleaseFile): boolean =>
    name.includes(kind);

/** A Snapshot says all that the Full and Delta files beside it do. */
function filesOf(table: Table, all: ReleaseFile[]): ReleaseFile[] {
  const { name, columns } = TABLES[table];
  const found = all.filter(
    (file) =>
      !/Stated|TextDefinition/.test(file.name) &&
      (name.test(file.name) || hasColumns(file, [...VERSION, ...columns])),
  );
  const names = new Set(found.map((file) => file.name));
  const isCovered = (file: ReleaseFile, kind: string, by: string): boolean =>
    isKind(kind)(file) && names.has(file.name.replace(kind, by));
  return found.filter(
    (file) =>
      !isCovered(file, 'Full', 'Snapshot') &&
      !isCovered(file, 'Delta', 'Snapshot') &&
      !isCovered(file, 'Delta', 'Full'),
  );
}

export const rf2: VocabularyFormat = (all) => {
  const tables = Object.keys(TABLES) as Table[];
  const files = Object.fromEntries(tables.map((table) => [table, filesOf(table, all)])) as Record<
    Table,
    ReleaseFile[]
  >;
  const used = Object.values(files).flat();
  if (used.length === 0) return undefined;
  if (files.concepts.length === 0 || files.descriptions.length === 0)
    refuseFile(
      used[0],
      'It is only a part of SNOMED CT. Choose the whole release, with its files of concepts and descriptions.',
    );
  if (files.concepts.every(isKind('Delta')))
    refuseFile(
      used[0],
      'It is a Delta release, which holds only the latest changes. Choose the Snapshot or the Full release.',
    );
  return {
    description: 'SNOMED CT',
    files: used,
    async read(reading) {
      const reader = new Rf2Reader(reading, files);
      await reader.concepts();
      await reader.descriptions();
      if (files.relationships.length === 0)
        reading.warn('No file of relationships was found, so no concept has a parent.');
      if (reading.isPreview) return;
      await reader.relationships();
      await reader.maps();
      await reader.associations();
    },
  };
};
