// The published lists, each reduced to codes and the plain names that mean the same as their titles.
import { parse } from 'csv-parse/sync';
import type { Concept, ConceptKind } from '../../electron/engine/linking/vocabulary.ts';

export interface Entry {
  system: 'ICD10CM' | 'MeSH' | 'RxNorm' | 'LOINC';
  code: string;
  /** As the list has it. */
  title: string;
  names: string[];
  fits: (concept: Concept) => boolean;
  /** Of several entries with one name, the lowest is chosen. */
  rank: number;
}

function rowsOf(table: string): Record<string, string>[] {
  const hasTabs = /^[^\n]*\t/.test(table);
  return parse(table, {
    bom: true,
    columns: (header: string[]) => header.map((name) => name.toLowerCase()),
    delimiter: hasTabs ? '\t' : ',',
    quote: !hasTabs,
  });
}

const ofKind = (wanted: ConceptKind) => (concept: Concept) => concept.kind === wanted;
const BRACKETED = / ?(?:\([^)]*\)|\[[^\]]*\])/g;
const withAndWithoutBrackets = (title: string): string[] => [title, title.replace(BRACKETED, '')];

/** These words of a title only say that the note gave no more detail. */
const UNSPECIFIED =
  /,? (?:of )?(?:unspecified (?:site|organism|type|cause|severity)|(?:site|type|stage) (?:unspecified|not specified))$/;

/** From the tabular list's XML. Inclusion terms are not used, because most are narrower than their code. */
export function icdEntries(xml: string): Entry[] {
  return [...xml.matchAll(/<diag>\s*<name>([^<]+)<\/name>\s*<desc>([^<]+)<\/desc>/g)].map(
    ([, code, title]) => ({
      system: 'ICD10CM',
      code,
      title,
      names: withAndWithoutBrackets(title.replace(UNSPECIFIED, '')),
      fits: ofKind('problem'),
      rank: code.length,
    }),
  );
}

/** Keeps a test for glucose apart from the substance. */
const MESH_BRANCHES: Partial<Record<ConceptKind, RegExp>> = {
  problem: /^(?:C|F01|F03)/,
  drug: /^D/,
  test: /^E01/,
  procedure: /^E0[1-6]/,
  device: /^E07/,
  therapy: /^(?:E02|F04)/,
};

/** `headings` has the current names, and `tree` the branches. */
export function meshEntries(headings: string, tree: string): Entry[] {
  const places = Map.groupBy(rowsOf(tree), (row) => row.mesh_id);
  return rowsOf(headings).map(({ id, subject }) => {
    const code = id.split('/').at(-1)!;
    return {
      system: 'MeSH',
      code,
      title: subject,
      names: [subject],
      fits: ({ kind }) =>
        places.get(code)?.some((row) => MESH_BRANCHES[kind!]?.test(row.mesh_tree_number)) ?? false,
      rank: 0,
    };
  });
}

/** The units that a LOINC property is reported in. */
const PROPERTY_UNITS: Record<string, RegExp> = {
  'Mass/volume': /^[munp]?g\/[dm]?L$/,
  'Moles/volume': /^[mu]mol\/L$/,
  'Units/volume': /U\]?\/m?L$/,
  'Enzymatic activity/volume': /^U\/L$/,
  '#/volume': /\/uL$/,
  'Volume Fraction': /^%$/,
  'Mass Fraction': /^%$/,
  'Entitic volume': /^fL$/,
  Ratio: /^(?:%|kg\/m2)$/,
  Time: /^s$/,
};
/** What a test is taken to be done on when a note names no specimen, the likeliest first. */
const SPECIMENS = ['Serum or Plasma', 'Platelet poor plasma', 'Blood', 'Arterial blood', ''];
/** Any other method makes the code narrower than the test. */
const LOINC_NAME = new RegExp(
  `^([^[]+?)(?: \\[(.+)\\])?(?: (?:in|of|-) (${SPECIMENS.join('|')}))?(?: by Coagulation assay)?$`,
);

const PANEL = / panel(?: with all children optional)?$/;

function loincEntry(code: string, title: string): Entry[] {
  const parts = LOINC_NAME.exec(title);
  if (!parts) return [];
  const [, component, property, specimen = ''] = parts;
  const name = component
    .replace(/\bAg\b/, 'antigen')
    .replace(' 2000 ', ' ')
    .replace(/\/Hemoglobin\.total$/, '');
  return [
    {
      system: 'LOINC',
      code,
      title,
      names: [...withAndWithoutBrackets(name), name.replace(PANEL, '')],
      fits: ({ kind, unit = '' }) => kind === 'test' && (!property || PROPERTY_UNITS[property]?.test(unit)),
      rank: SPECIMENS.indexOf(specimen) + (PANEL.test(name) ? SPECIMENS.length : 0),
    },
  ];
}

/** From OMOP's CONCEPT table, whole or in part. Of RxNorm, only ingredients are as broad as our drugs. */
export function athenaEntries(table: string): Entry[] {
  return rowsOf(table).flatMap((row): Entry[] => {
    const { concept_code: code, concept_name: title, vocabulary_id: system, concept_class_id: level } = row;
    if (row.invalid_reason) return [];
    if (system === 'LOINC' && /^(?:Lab Test|Clinical Observation)$/.test(level))
      return loincEntry(code, title);
    if (system === 'RxNorm' && /^(?:Ingredient|Multiple Ingredients)$/.test(level))
      return [{ system, code, title, names: [title], fits: ofKind('drug'), rank: 0 }];
    return [];
  });
}
