// Invented releases of vocabularies, as files by their names. Their ids and codes are made up, except in `athenaFiles`,
// where two ICD-10-CM codes let it meet the built-in vocabulary.
import { openVocabulary } from '../../../electron/engine/workflows/vocabularies/open.ts';
import { writeFiles } from '../notes.js';
import { newWorkspace, run } from '../workspace.js';

/** Rows are written with bars between their cells. */
export const tabbed = (...rows) => rows.map((row) => `${row.replaceAll('|', '\t')}\n`).join('');
export const lines = (...rows) => rows.map((row) => `${row}\n`).join('');

const VALID = '19700101|20991231|';
export const CONCEPT_HEADER =
  'concept_id|concept_name|domain_id|vocabulary_id|concept_class_id|standard_concept|concept_code|valid_start_date|valid_end_date|invalid_reason';

export const athenaFiles = {
  'CONCEPT.csv': tabbed(
    CONCEPT_HEADER,
    `1|Heart disease|Condition|SNOMED|Disorder|S|111001|${VALID}`,
    `2|Heart failure|Condition|SNOMED|Disorder|S|222002|${VALID}`,
    `3|Heart failure|Condition|ICD10CM|3-char nonbill code||I50|${VALID}`,
    `4|Dropsy of the heart|Condition|SNOMED|Disorder||444004|${VALID}U`,
    `5|"Floppy" valve, 2" wide|Condition|SNOMED|Disorder|S|555005|${VALID}`,
    `6|zorvatin|Drug|RxNorm|Ingredient|S|60|${VALID}`,
    `7|Zorvex|Drug|RxNorm|Brand Name||70|${VALID}`,
    `8|zorvatin 5 MG Oral Tablet [Zorvex]|Drug|RxNorm|Branded Drug|S|80|${VALID}`,
    `9|Heart failure, unspecified|Condition|ICD10CM|4-char billing code||I50.9|${VALID}`,
    `10|zorvatin 5 MG Oral Tablet|Drug|RxNorm|Clinical Drug|S|100|${VALID}`,
  ),
  'CONCEPT_CPT4.csv': tabbed(CONCEPT_HEADER, `20||Procedure|CPT4|CPT4|S|00000|${VALID}`),
  'CONCEPT_SYNONYM.csv': tabbed(
    'concept_id|concept_synonym_name|language_concept_id',
    '2|Heart failure|4180186',
    '2|insuficiencia cardíaca|4182511',
    '4|Old dropsy|4180186',
    '2|Weak heart (disorder)|4180186',
  ),
  'CONCEPT_RELATIONSHIP.csv': tabbed(
    'concept_id_1|concept_id_2|relationship_id|valid_start_date|valid_end_date|invalid_reason',
    `2|2|Maps to|${VALID}`,
    `2|1|Is a|${VALID}`,
    `1|5|Subsumes|${VALID}`,
    `5|2|Is a|${VALID}D`,
    `3|2|Maps to|${VALID}`,
    `9|2|Maps to|${VALID}`,
    `9|3|Is a|${VALID}`,
    `4|2|Concept replaced by|${VALID}`,
    `4|1|Maps to|${VALID}`,
    `7|6|Brand name of|${VALID}`,
    `7|8|Brand name of|${VALID}`,
    `6|2|May treat|${VALID}`,
  ),
  'CONCEPT_ANCESTOR.csv': tabbed(
    'ancestor_concept_id|descendant_concept_id|min_levels_of_separation|max_levels_of_separation',
    '6|6|0|0',
    '6|8|3|3',
    '10|8|1|1',
    '6|10|2|2',
  ),
  'readme.txt': 'Invented.\n',
};

const atom = (id, language, status, source, type, code, text, suppress = 'N') =>
  `${id}|${language}|${status}|L1|PF|S1|Y|A1||||${source}|${type}|${code}|${text}|0|${suppress}||`;
const relation = (first, kind, second, attribute, source, suppress = 'N') =>
  `${first}||CUI|${kind}|${second}||CUI|${attribute}|R1||${source}|${source}|||${suppress}||`;

export const umlsFiles = {
  'META/MRCONSO.RRF': lines(
    atom('C9000001', 'FRE', 'P', 'MSHFRE', 'MH', 'D900001', 'Maladie du rein'),
    atom('C9000001', 'ENG', 'S', 'SNOMEDCT_US', 'FN', '901001', 'Disorder of kidney (disorder)'),
    atom('C9000001', 'ENG', 'P', 'MSH', 'MH', 'D900001', 'Kidney Disease'),
    atom('C9000001', 'ENG', 'S', 'SNOMEDCT_US', 'IS', '901009', 'Kidney trouble', 'O'),
    atom('C9000002', 'ENG', 'P', 'MSH', 'PEP', 'D900001', 'Lazy kidney'),
    atom('C9000003', 'ENG', 'P', 'MSH', 'NM', 'C900003', 'zorvatin'),
    atom('C9000004', 'ENG', 'P', 'MTH', 'PN', 'NOCODE', 'Withdrawn idea', 'E'),
  ),
  'META/MRSTY.RRF': lines(
    'C9000001|T047|B2|Disease or Syndrome|AT1||',
    'C9000003|T109|A1|Organic Chemical|AT2||',
    'C9000003|T121|A1|Pharmacologic Substance|AT3||',
    'C9000003|T123|A1|Biologically Active Substance|AT4||',
  ),
  'META/MRREL.RRF': lines(
    relation('C9000002', 'PAR', 'C9000001', '', 'MSH'),
    relation('C9000001', 'CHD', 'C9000003', 'isa', 'SNOMEDCT_US', 'O'),
    relation('C9000001', 'RO', 'C9000003', 'may_treat', 'MSH'),
  ),
};

export const rxNormFiles = {
  'rrf/RXNCONSO.RRF': lines(
    atom('60', 'ENG', '', 'MTHSPL', 'SU', 'X1', 'ZORVATIN BASE'),
    atom('60', 'ENG', '', 'RXNORM', 'IN', '60', 'zorvatin'),
    atom('70', 'ENG', '', 'RXNORM', 'BN', '70', 'Zorvex'),
    atom('80', 'ENG', '', 'RXNORM', 'SCDC', '80', 'zorvatin 5 MG'),
    atom('90', 'ENG', '', 'RXNORM', 'SCD', '90', 'zorvatin 5 MG Oral Tablet'),
    atom('95', 'ENG', '', 'RXNORM', 'DF', '95', 'Oral Tablet'),
  ),
  'rrf/RXNREL.RRF': lines(
    relation('60', 'RN', '70', 'tradename_of', 'RXNORM'),
    relation('70', 'RB', '60', 'has_tradename', 'RXNORM'),
    relation('60', 'RO', '80', 'has_ingredient', 'RXNORM'),
    relation('90', 'RO', '80', 'constitutes', 'RXNORM'),
    relation('95', 'RO', '90', 'has_dose_form', 'RXNORM'),
  ),
  'prescribe/rrf/RXNCONSO.RRF': lines(atom('60', 'ENG', '', 'RXNORM', 'IN', '60', 'zorvatin')),
};

const [FSN, SYNONYM, CASE] = ['900000000000003001', '900000000000013009', '900000000000448009'];
const [US, GB, PREFERRED] = ['900000000000509007', '900000000000508004', '900000000000548007'];
const MEMBER = 'refsetId|referencedComponentId';

/** Every version of each row, in no order. A Snapshot keeps the latest. */
const SNOMED = {
  'Terminology/sct2_Concept_KIND': [
    'definitionStatusId',
    '100001|20200131|1|900000000000074008',
    '200002|20200131|1|900000000000074008',
    '300003|20230131|0|900000000000074008',
    '300003|20200131|1|900000000000074008',
  ],
  'Terminology/sct2_Description_KIND-en': [
    'conceptId|languageCode|typeId|term|caseSignificanceId',
    `11|20200131|1|100001|en|${FSN}|Disorder of blood (disorder)|${CASE}`,
    `21|20200131|1|200002|en|${FSN}|Anemia of "rust" type (disorder)|${CASE}`,
    `22|20200131|1|200002|en|${SYNONYM}|Rust anaemia|${CASE}`,
    `23|20220131|1|200002|en|${SYNONYM}|Rust anemia|${CASE}`,
    `23|20200131|1|200002|en|${SYNONYM}|Rust anemya|${CASE}`,
    `24|20200131|1|200002|en|${SYNONYM}|Thin blood|${CASE}`,
    `24|20210131|0|200002|en|${SYNONYM}|Thin blood|${CASE}`,
    `31|20200131|1|300003|en|${FSN}|Green sickness (disorder)|${CASE}`,
  ],
  'Refset/der2_cRefset_LanguageKIND-en': [
    `${MEMBER}|acceptabilityId`,
    `a|20200131|1|${GB}|22|${PREFERRED}`,
    `b|20200131|1|${US}|23|${PREFERRED}`,
  ],
  'Terminology/sct2_Relationship_KIND': [
    'sourceId|destinationId|relationshipGroup|typeId|characteristicTypeId|modifierId',
    '1|20200131|1|200002|100001|0|116680003|1|1',
    '2|20210131|0|100001|200002|0|116680003|1|1',
    '2|20200131|1|100001|200002|0|116680003|1|1',
    '3|20200131|1|100001|200002|0|363698007|1|1',
  ],
  'Refset/der2_iisssccRefset_ExtendedMapKIND': [
    `${MEMBER}|mapGroup|mapPriority|mapRule|mapAdvice|mapTarget|correlationId|mapCategoryId`,
    'c|20200131|1|6011000124106|200002|1|1|IFA 1 Newborn|advice|P61.4|1|1',
    'd|20200131|1|6011000124106|200002|1|2|OTHERWISE TRUE|advice|D64.9|1|1',
  ],
  'Refset/der2_cRefset_AssociationKIND': [
    `${MEMBER}|targetComponentId`,
    'e|20230131|1|900000000000526001|300003|200002',
  ],
};

export function snomedFiles(kind) {
  const isLatest = (row, _, rows) =>
    !rows.some((other) => other.split('|')[0] === row.split('|')[0] && other > row);
  return Object.fromEntries(
    Object.entries(SNOMED).map(([name, [columns, ...rows]]) => [
      `${kind}/${name.replace('KIND', kind)}_INT_20230131.txt`,
      tabbed(
        `id|effectiveTime|active|moduleId|${columns}`,
        ...(kind === 'Full' ? rows : rows.filter(isLatest)).map((row) =>
          row.replace(/^(?:[^|]*\|){3}/, '$&1|'),
        ),
      ).replaceAll('\n', '\r\n'),
    ]),
  );
}

/** Gives a function that imports files, given by their names or as a path, into one workspace. */
export function importer() {
  const workspace = newWorkspace();
  let imports = 0;
  return async (files, choices = {}) => {
    const name = `v${++imports}`;
    const path = typeof files === 'string' ? files : writeFiles(files);
    const summary = await run(workspace, { kind: 'vocabulary-import', name, path, ...choices });
    return { summary, vocabulary: openVocabulary(workspace, name), workspace };
  };
}

export const synonymsOf = (vocabulary, code) => vocabulary.concept(code).synonyms.map(({ text }) => text);

export const leftOutOf = ({ leftOut }) =>
  Object.fromEntries(leftOut.map(({ reason, count }) => [reason, count]));
