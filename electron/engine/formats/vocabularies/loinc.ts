// LOINC's table and, from a whole release, its hierarchy, translations and replacements. See https://loinc.org/kb/.
import type { ReleaseFile } from './files.ts';
import type { VocabularyFormat } from './format.ts';
import { IdMap } from './id-map.ts';
import { ENGLISH, INCOMPLETE_ROWS, RETIRED_CONCEPTS, type Reading } from './reading.ts';
import { eachRecord, hasColumns } from './rows.ts';

const NAMES = [
  'LONG_COMMON_NAME',
  'SHORTNAME',
  'DisplayName',
  'CONSUMER_NAME',
  'LinguisticVariantDisplayName',
];
const TERMS = {
  required: ['LOINC_NUM', 'COMPONENT'],
  optional: ['STATUS', 'CLASSTYPE', 'SYSTEM', 'RELATEDNAMES2', ...NAMES],
};
const HIERARCHY = { required: ['CODE', 'IMMEDIATE_PARENT', 'CODE_TEXT'] };
const REPLACEMENTS = { required: ['LOINC', 'MAP_TO'] };
const CONSUMER_NAMES = { required: ['LoincNumber', 'ConsumerName'] };
const TRANSLATION = /^([a-z]{2})[A-Z]{2}\d+LinguisticVariant/;
const CLASS_TYPES = new Map([
  ['1', 'Laboratory'],
  ['2', 'Clinical'],
  ['3', 'Claims attachments'],
  ['4', 'Surveys'],
]);
/** A related name that more components have than this, or than a fifth of them, is a keyword such as "Serum". */
const MOST_COMPONENTS = 20;

const relatedIn = (cell: string): string[] =>
  cell
    .split(';')
    .map((name) => name.trim())
    .filter(Boolean);

async function keywordTest(reading: Reading, file: ReleaseFile): Promise<(name: string) => boolean> {
  const [seen, components] = [new IdMap(), new IdMap()];
  let total = 0;
  const isNew = (id: string): boolean => !seen.get(id) && (seen.set(id, 1), true);
  await eachRecord(reading, file, TERMS, ([, component, , , , related]) => {
    // What follows a caret is the challenge, as in "Glucose^2H post meal".
    const [analyte] = component.split('^');
    total += Number(isNew(analyte));
    for (const name of relatedIn(related))
      if (isNew(`${analyte}\t${name}`)) components.set(name, components.get(name) + 1);
  });
  return (name) => components.get(name) > Math.max(1, Math.min(MOST_COMPONENTS, total / 5));
}

async function readTerms(reading: Reading, file: ReleaseFile, kept: IdMap): Promise<void> {
  const isKeyword = reading.isPreview ? () => true : await keywordTest(reading, file);
  await eachRecord(
    reading,
    file,
    TERMS,
    ([code, component, status, classType, specimen, related, ...given]) => {
      const source = CLASS_TYPES.get(classType) ?? null;
      if (!reading.wants(source)) return;
      if (status === 'DEPRECATED') return reading.leaveOut(RETIRED_CONCEPTS);
      const name = given[0] || [component, specimen].filter(Boolean).join(' in ');
      if (code === '' || name === '') return reading.leaveOut(INCOMPLETE_ROWS);
      reading.languages.take(ENGLISH);
      kept.set(code, 1);
      reading.sink.concept(code, name, {
        kind: /^[34]$/.test(classType) ? 'other' : 'test',
        type: source ?? undefined,
      });
      reading.sink.code(code, { system: 'LOINC', code });
      for (const text of given.slice(1)) reading.sink.synonym(code, text);
      reading.sink.synonym(code, component, 'related');
      for (const text of relatedIn(related)) {
        if (isKeyword(text)) reading.leaveOut('Related names that many different tests share');
        else reading.sink.synonym(code, text, 'related');
      }
    },
  );
}

export const loinc: VocabularyFormat = (files) => {
  const having = ({ required }: { required: string[] }): ReleaseFile[] =>
    files.filter((file) => hasColumns(file, required));
  const translations = having(TERMS).filter(({ name }) => TRANSLATION.test(name));
  // A release also has tables with fewer columns or fewer terms.
  const [main] = having(TERMS)
    .filter((file) => !translations.includes(file))
    .sort((a, b) => b.size - a.size);
  if (!main) return undefined;
  const [[hierarchy], [replacements], [consumerNames]] = [HIERARCHY, REPLACEMENTS, CONSUMER_NAMES].map(
    having,
  );
  return {
    description: 'LOINC',
    files: [main, ...translations, hierarchy, replacements, consumerNames].filter(Boolean),
    async read(reading) {
      const { sink } = reading;
      const kept = new IdMap();
      await readTerms(reading, main, kept);
      for (const file of translations) {
        const [, language] = TRANSLATION.exec(file.name)!;
        await eachRecord(reading, file, TERMS, ([code, component, , , , , ...names]) => {
          if (!kept.get(code) || !reading.wants(null, language)) return;
          for (const text of names) sink.synonym(code, text);
          sink.synonym(code, component, 'related');
        });
      }
      if (reading.isPreview) return;
      if (consumerNames)
        await eachRecord(
          reading,
          consumerNames,
          CONSUMER_NAMES,
          ([code, text]) => kept.get(code) && sink.synonym(code, text),
        );
      if (replacements)
        await eachRecord(
          reading,
          replacements,
          REPLACEMENTS,
          ([code, successor]) => kept.get(code) || sink.retired(code, successor),
        );
      if (hierarchy)
        await eachRecord(reading, hierarchy, HIERARCHY, ([code, parent, text]) => {
          if (code.startsWith('LP') && text !== '') {
            sink.concept(code, text, { kind: 'test', type: 'Part' });
            sink.code(code, { system: 'LOINC', code });
          }
          if (parent !== '') sink.parent(code, parent);
        });
    },
  };
};
