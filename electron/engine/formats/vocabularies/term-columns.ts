// Which column of a spreadsheet of terms holds what, going by the names in its header.
import type { ConceptKind, NameRole } from '../../linking/vocabulary.ts';
import { knownSystem } from '../../linking/vocabulary/codes.ts';

export interface TermColumns {
  header: string[];
  code: number;
  term: number;
  /** Whether it only adds synonyms to the concepts of another table. */
  isSynonymTable: boolean;
  synonyms: { at: number; role: NameRole }[];
  /** Codes in the standard system that the column is named after. */
  mappings: { at: number; system: string }[];
  /** These are -1 where there is none. */
  parents: number;
  tree: number;
  kind: number;
  system: number;
  language: number;
  status: number;
  /** The names of the others. */
  unread: string[];
}

/** Each list has the surest names first. */
const CODE = [
  /^(?:concept |term |local )?codes?$/,
  /^(?:concept |term )?(?:id|identifier)$|^(?:cui|key|curie|class id)$/,
  /^(?!.*\b(?:patient|person|note|document|record|visit|encounter|subject|row|parent|language|type|system|vocabulary)\b).*(?:code|\bid|\bcd|\bui)$/,
];
const TERM = [
  /^(?:preferred |pref |concept |common |display |long |generic )?(?:term|name)s?$|^(?:preferred|pref) label$/,
  /^(?!.*\b(?:patient|first|last|file|parent|short|brand|trade|other|alt\w*|system)\b).*\b(?:term|name|description|desc|title)$/,
  /^(?:label|display|str|string|concept|wording|phrase|keyword|text|rubric|readterm|value|entity|mention|surface form|meaning|diagnosis|disease|condition|problem|drug|medication|test|procedure|short (?:name|description))$/,
];
const PATIENT = /^(?:(?:patient|person|subject)(?: id)?|mrn)$/;
const SYNONYMS: [RegExp, NameRole][] = [
  [/^(?:abbreviations?|abbrevs?|abbr|acronyms?)(?: \d+)?$/, 'abbreviation'],
  [/^(?:brands?|(?:brand|trade) ?names?)(?: \d+)?$/, 'brand'],
  [
    /^(?:(?:exact )?synonyms?|alias(?:es)?|aka|also known as|variants?|(?:other|alt\w*|entry|short|generic) (?:names?|terms?|labels?|description)|(?:term|name)(?= \d))(?: \d+)?$/,
    'synonym',
  ],
];
const OTHERS = {
  parents: /^(?:parents?|broader|is a|subclass of)(?: (?:code|id|concept|term|name)s?)?$/,
  tree: /\btree (?:number|code)s?$/,
  kind: /^(?:kind|type|category|domain|domain id|label|class|semantic type|entity type)$/,
  system: /^(?:system|code system|coding system|vocabulary|vocabulary id|terminology|ontology|sab)$/,
  language: /^(?:language|lang|lat|language code)$/,
  status: /^(?:status|active|is active)$/,
};
const KINDS: [RegExp, ConceptKind][] = [
  [/^(?:problem|disease|disorder|condition|diagnos[ie]s|symptom|finding)s?$/i, 'problem'],
  [/^(?:drug|medication|medicine)s?$/i, 'drug'],
  [/^(?:test|lab|lab test|laboratory|measurement|investigation)s?$/i, 'test'],
  [/^(?:procedure|surgery|operation)s?$/i, 'procedure'],
  [/^devices?$/i, 'device'],
];

export const kindNamed = (written: string): ConceptKind | undefined =>
  KINDS.find(([name]) => name.test(spelled(written)))?.[1];

/** "conceptName", "CONCEPT_NAME" and "Concept name(s)" as words. */
const spelled = (cell: string): string =>
  cell
    .normalize('NFKC')
    .replace(/\(s\)/gi, 's')
    .replace(/(?<=[a-z])(?=[A-Z][a-z]|ID\b|\d+$)/g, ' ')
    .toLowerCase()
    .replace(/[^\p{L}\d]+/gu, ' ')
    .trim();

const systemOf = (name: string): string | undefined =>
  knownSystem(name.replace(/ (?:concept )?(?:codes?|ids?|num|number|ui)$/, '').replaceAll(' ', ''));

/** Undefined unless the row names both a code and a term. */
export function termColumnsIn(cells: string[]): TermColumns | undefined {
  const header = cells.map((cell) => cell.trim());
  const names = header.map(spelled);
  const free = new Set(names.keys().filter((at) => names[at] !== ''));
  const take = (fits: (name: string) => unknown): number => {
    const at = [...free].find((each) => fits(names[each])) ?? -1;
    free.delete(at);
    return at;
  };
  const first = (...tests: (RegExp | ((name: string) => unknown))[]): number =>
    tests.reduce(
      (found: number, test) =>
        found >= 0 ? found : take(test instanceof RegExp ? (name) => test.test(name) : test),
      -1,
    );
  const rest = <Found>(find: (name: string) => Found | undefined): [number, Found][] =>
    [...free].flatMap((at): [number, Found][] => {
      const found = find(names[at]);
      return found !== undefined && free.delete(at) ? [[at, found]] : [];
    });

  const [parents, tree, system, language] = [OTHERS.parents, OTHERS.tree, OTHERS.system, OTHERS.language].map(
    (name) => first(name),
  );
  const code = first(CODE[0], CODE[1], (name) => CODE[2].test(name) && !systemOf(name), systemOf);
  const named = first(...TERM);
  const term = named >= 0 ? named : first(SYNONYMS[2][0]);
  if (code < 0 || term < 0) return undefined;
  // A table of notes must not become a vocabulary, where deleting a patient would not reach it.
  const isOfNotes =
    names.some((name) => PATIENT.test(name)) || (names[term] === 'text' && names[code] === 'id');
  if (isOfNotes) return undefined;
  return {
    header,
    code,
    term,
    parents,
    tree,
    system,
    language,
    isSynonymTable: named < 0,
    kind: first(OTHERS.kind),
    status: first(OTHERS.status),
    synonyms: rest((name) => SYNONYMS.find(([pattern]) => pattern.test(name))?.[1]).map(([at, role]) => ({
      at,
      role,
    })),
    mappings: rest(systemOf).map(([at, named]) => ({ at, system: named })),
    unread: [...free].map((at) => header[at]),
  };
}

export const systemOfColumn = ({ header, code }: TermColumns): string | undefined =>
  systemOf(spelled(header[code]));
