// Notes in which one thing is repeated, as values are read from them.
import { missedTests } from '../../../electron/engine/measurements/missed-tests.ts';
import { readValues } from '../../../electron/engine/measurements/read-values.ts';
import { fromBraces, rulebook } from '../../support/measured-notes.js';

const FILLERS = [
  ' ',
  '\t',
  '\n',
  ' \n',
  '1',
  '1,',
  '1/',
  '1-',
  '1 and ',
  'one ',
  '(',
  'is ',
  'a',
  '|',
  '>',
  'mg/',
];
const REPEATS = [
  ['', '{Na} 140, ', ''],
  ['', 'K 4.0 ', ''],
  ['', '{Na}, ', 'were 140 and 4.0'],
  ['Test\tResult\n', '{Na}\t140\n', ''],
  ['', '{Na}\t140\t', ''],
  ['', '{Na}\t{K}\n1\t2\n', ''],
  ['Date\t{Na}\n', '2024-01-01\t140\n', ''],
  ['', 'a  b\n', '{Na}  140'],
  ['CSF showed ', '{glucose} 40 ', ''],
  ...FILLERS.map((filler) => ['{Na} ', filler, ' 140 {K} 4.0']),
];

export const valueCases = Object.fromEntries(
  REPEATS.map(([start, repeated, end]) => [
    `values: ${JSON.stringify(start + repeated)}`,
    (n) => {
      const { text, spans } = fromBraces(start + repeated.repeat(n) + end);
      return () =>
        readValues(text, [...spans, ...missedTests(text, spans, rulebook.kindOf)], rulebook.kindOf);
    },
  ]),
);
