// The options of fields that several dialogs share.
import { splits, type Corpus, type Split } from '../../electron/contract/records.ts';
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
  ['windows-1250', 'Central European (Windows-1250)'],
  ['windows-1251', 'Cyrillic (Windows-1251)'],
  ['koi8-r', 'Cyrillic (KOI8-R)'],
  ['windows-1253', 'Greek (Windows-1253)'],
  ['windows-1255', 'Hebrew (Windows-1255)'],
  ['windows-1256', 'Arabic (Windows-1256)'],
  ['shift_jis', 'Japanese (Shift JIS)'],
  ['gb18030', 'Simplified Chinese (GB 18030)'],
  ['big5', 'Traditional Chinese (Big5)'],
  ['euc-kr', 'Korean (EUC-KR)'],
];
