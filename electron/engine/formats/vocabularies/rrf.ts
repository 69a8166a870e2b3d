// The UMLS Metathesaurus and RxNorm, in Rich Release Format. See https://www.ncbi.nlm.nih.gov/books/NBK9685/.
import { standardCode } from '../../linking/vocabulary/codes.ts';
import { beside, refuseFile, topmost, type ReleaseFile } from './files.ts';
import type { VocabularyFormat } from './format.ts';
import { IdMap } from './id-map.ts';
import {
  INCOMPLETE_ROWS,
  LINKS_TO_ABSENT,
  OTHER_RELATIONSHIPS,
  RETIRED_LINKS,
  type Reading,
} from './reading.ts';
import { eachLine, refuseLine } from './rows.ts';
import { kindOfSemanticType, splitSemanticTag, weightOfKind } from './semantic-types.ts';

const FIELDS = { names: 18, types: 6, relationships: 16, files: 6 };
const A_NAME_LINE = /^C?\d+\|[A-Z]{3}\|(?:[^|\n]*\|){16}/;
const SUPPRESSED = /^[OEY]$/;

/** What is remembered of each concept: the weight of its kind in the lowest two bits, and these. */
const [WEIGHT, KEPT, BRAND] = [3, 4, 8];

/** RxNorm's attributes by which the second concept is below the first, each with its reverse. */
const DRUG_LINKS = [
  ['tradename_of', 'has_tradename'],
  ['has_ingredient', 'ingredient_of'],
  ['has_ingredients', 'ingredients_of'],
  ['has_precise_ingredient', 'precise_ingredient_of'],
  ['consists_of', 'constitutes'],
  ['form_of', 'has_form'],
  ['contains', 'contained_in'],
  ['has_part', 'part_of'],
  ['quantified_form_of', 'has_quantified_form'],
];
const DRUG_CHILDREN = new Map(
  DRUG_LINKS.flatMap(
    ([down, up]) =>
      [
        [down, 'second'],
        [up, 'first'],
      ] as const,
  ),
);

/** A row says what its second concept is to its first. */
function childIn(relation: string, attribute: string, source: string): 'first' | 'second' | undefined {
  if (attribute === 'isa' || (attribute === '' && relation === 'CHD')) return 'second';
  if (attribute === 'inverse_isa' || (attribute === '' && relation === 'PAR')) return 'first';
  return source === 'RXNORM' || source === '' ? DRUG_CHILDREN.get(attribute) : undefined;
}

/** An entry term has the code of the heading that it is filed under, which can be wider than its own concept. */
const isEntryTerm = (source: string, termType: string): boolean =>
  source.startsWith('MSH') ? !/^(?:MH|NM|TQ)$/.test(termType) : termType === 'ET';

class RrfReader {
  readonly #reading: Reading;
  readonly #isRxNorm: boolean;
  readonly #concepts = new IdMap();
  /** How many rows MRFILES.RRF says that each file has. */
  readonly #promised = new Map<string, number>();

  constructor(reading: Reading, isRxNorm: boolean) {
    this.#reading = reading;
    this.#isRxNorm = isRxNorm;
  }

  listing(file: ReleaseFile): Promise<void> {
    return this.#eachRow(file, FIELDS.files, ([name, , , , rows]) => this.#promised.set(name, Number(rows)));
  }

  names(file: ReleaseFile): Promise<void> {
    const reading = this.#reading;
    return this.#eachRow(file, FIELDS.names, (fields) => {
      const [id, language, status, , form, , isPreferred] = fields;
      const [source, termType, code, written, , suppress] = fields.slice(11);
      if (!reading.wants(source, language)) return;
      if (SUPPRESSED.test(suppress)) return reading.leaveOut('Names that are obsolete or suppressed');
      if (id === '' || written.trim() === '') return reading.leaveOut(INCOMPLETE_ROWS);
      const known = this.#concepts.get(id);
      const isBrand = termType === 'BN';
      this.#concepts.set(id, known | KEPT | (isBrand ? BRAND : 0));
      const rank = this.#isRxNorm
        ? 2 * Number(source === 'RXNORM') + Number(!/^(?:SY|TMSY|PSN|ET)$/.test(termType))
        : 4 * Number(status === 'P') + 2 * Number(form === 'PF') + Number(isPreferred === 'Y');
      const hasTag = termType === 'FN' && /^S(?:NOMED)?CT/.test(source);
      reading.sink.concept(id, hasTag ? splitSemanticTag(written)[0] : written, {
        rank: 8 * Number(language === 'ENG') + rank,
        role: isBrand ? 'brand' : /^(?:AB|ACR|AA)$/.test(termType) ? 'abbreviation' : 'synonym',
        kind: this.#isRxNorm ? (/^DFG?$/.test(termType) ? 'other' : 'drug') : undefined,
      });
      if (!known) reading.sink.code(id, { system: this.#isRxNorm ? 'RxNorm' : 'UMLS', code: id });
      if (code !== '' && code !== 'NOCODE' && !(this.#isRxNorm && source === 'RXNORM'))
        reading.sink.code(id, standardCode(source, code), isEntryTerm(source, termType));
    });
  }

  types(file: ReleaseFile): Promise<void> {
    return this.#eachRow(file, FIELDS.types, ([id, typeId, , type]) => {
      const known = this.#concepts.get(id);
      const kind = kindOfSemanticType(typeId);
      if (!known || weightOfKind(kind) <= (known & WEIGHT)) return;
      this.#concepts.set(id, (known & ~WEIGHT) | weightOfKind(kind));
      this.#reading.sink.classify(id, kind, type);
    });
  }

  relationships(file: ReleaseFile): Promise<void> {
    const reading = this.#reading;
    return this.#eachRow(file, FIELDS.relationships, (fields) => {
      const [first, , , relation, second, , , attribute, , , source, , , , suppress] = fields;
      const below = childIn(relation, attribute, source);
      // RxNorm's rows between single names have no concepts.
      if (!below || first === second) return reading.leaveOut(OTHER_RELATIONSHIPS);
      if (SUPPRESSED.test(suppress)) return reading.leaveOut(RETIRED_LINKS);
      if (reading.sources.isRefused(source))
        return reading.leaveOut('Relationships from sources that were not chosen');
      const [child, parent] = below === 'first' ? [first, second] : [second, first];
      const [lower, upper] = [this.#concepts.get(child), this.#concepts.get(parent)];
      if (!lower || !upper) reading.leaveOut(LINKS_TO_ABSENT);
      // An ingredient is never below its brand, whichever way a row is written.
      else if (attribute.includes('tradename') && upper & ~lower & BRAND) reading.sink.parent(parent, child);
      else reading.sink.parent(child, parent);
    });
  }

  async #eachRow(file: ReleaseFile, count: number, visit: (fields: string[]) => void): Promise<void> {
    let rows = 0;
    await eachLine(this.#reading, file, (line, number, isUnended) => {
      // Each field ends in a bar, so a whole row splits into one more.
      const fields = line.split('|');
      if (fields.length <= count)
        refuseLine(number, isUnended, `does not have the ${count} fields of its format`);
      rows++;
      visit(fields);
    });
    const promised = this.#promised.get(file.name) ?? 0;
    if (rows < promised)
      refuseFile(
        file,
        `It is cut short: it has ${rows.toLocaleString('en')} of the ${promised.toLocaleString('en')} rows that MRFILES.RRF lists. If it was shortened on purpose, remove MRFILES.RRF.`,
      );
  }
}

export const rrf: VocabularyFormat = (files) => {
  const packed = files.find(({ name }) => /^MRCONSO\.RRF\.a[a-z]$/i.test(name));
  if (packed)
    refuseFile(
      packed,
      'It is a piece of a full UMLS release. Install that with MetamorphoSys, and import its META folder.',
    );
  const main = topmost(
    files.filter(({ name, head }) => /^(?:MR|RXN)CONSO\.RRF$/i.test(name) || A_NAME_LINE.test(head)),
  );
  if (!main) {
    const part = files.find(({ name }) => /\.RRF$/i.test(name));
    return (
      part &&
      refuseFile(
        part,
        'It is only a part of UMLS or RxNorm. Choose the whole folder, with MRCONSO.RRF or RXNCONSO.RRF in it.',
      )
    );
  }
  const isRxNorm = /^\d/.test(main.head);
  const named = (name: string): ReleaseFile | undefined =>
    beside(main, files).find((file) => file.name.toUpperCase() === name);
  const [listing, types, relationships] = isRxNorm
    ? [undefined, undefined, named('RXNREL.RRF')]
    : ['MRFILES.RRF', 'MRSTY.RRF', 'MRREL.RRF'].map(named);
  return {
    description: isRxNorm ? 'RxNorm' : 'UMLS Metathesaurus',
    files: [main, types, relationships, listing].filter((file) => file !== undefined),
    async read(reading) {
      const reader = new RrfReader(reading, isRxNorm);
      if (listing) await reader.listing(listing);
      await reader.names(main);
      if (!relationships)
        reading.warn(`${isRxNorm ? 'RXNREL' : 'MRREL'}.RRF was not found, so no concept has a parent.`);
      if (reading.isPreview) return;
      if (types) await reader.types(types);
      if (relationships) await reader.relationships(relationships);
    },
  };
};
