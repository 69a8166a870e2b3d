// The options of fields that several dialogs share.
import { splits, type Corpus, type ExportFormat, type Split } from '../../electron/contract/records.ts';
import { count } from './words.ts';

export function namesOf(items: { name: string }[]): [string, string][] {
  return items.map(({ name }) => [name, name]);
}

export function splitChoices(corpus: Corpus | undefined): [Split | undefined, string][] {
  const used = splits.filter((split) => corpus?.splits[split]);
  return [
    [undefined, `All records (${count(corpus?.documents ?? 0)})`],
    ...used.map((split): [Split, string] => [
      split,
      `The ${split} split (${count(corpus?.splits[split] ?? 0)})`,
    ]),
  ];
}

export const encodingChoices: [string | undefined, string][] = [
  [undefined, 'Detect'],
  ['utf-8', 'UTF-8'],
  ['windows-1252', 'Windows-1252'],
  ['iso-8859-1', 'ISO 8859-1'],
  ['iso-8859-15', 'ISO 8859-15'],
  ['utf-16le', 'UTF-16, little-endian'],
  ['utf-16be', 'UTF-16, big-endian'],
  ['macintosh', 'Mac Roman'],
];

export const exportChoices: Record<ExportFormat, { name: string; use: string }> = {
  csv: { name: 'CSV', use: 'For a spreadsheet, of any length.' },
  xlsx: { name: 'Excel (XLSX)', use: 'Keeps leading zeros. Up to 200,000 rows.' },
  jsonl: { name: 'JSON Lines', use: 'One line for each record, with its text and entities.' },
  omop: { name: 'OMOP 5.4', use: 'The tables PERSON, NOTE and NOTE_NLP, for a database to load.' },
  fhir: {
    name: 'FHIR R4',
    use: 'Resources for what the notes say of the patient. What is absent or someone else’s is left out.',
  },
  brat: { name: 'brat', use: 'A text file and an annotation file for each record.' },
  conll: { name: 'CoNLL', use: 'One word to a line. It cannot hold overlapping entities.' },
  'i2b2-2009': { name: 'i2b2 2009', use: 'Medication entries, for the official scorer.' },
  'i2b2-2010': { name: 'i2b2 2010', use: 'Concepts and assertions, for the official scorer.' },
};
