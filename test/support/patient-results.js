// One patient's results over a year, and a second patient's, as annotated JSON Lines.
import { fromBraces } from './measured-notes.js';
import { jsonLinesFile } from './notes.js';

const NOTES = [
  ['a1', 'A', '2024-01-10', '{HbA1c} 9.8%. {BP} 152/94. {Weight} 210.'],
  ['a2', 'A', '2024-04-12', '{HbA1c} 64 mmol/mol. {BP} 138/86 mmHg. {H&H} 10/30.'],
  [
    'a3',
    'A',
    '2024-09-03',
    'The {A1c} is down from 8.0 to 7.1. Goal {HbA1c} 7%. Her mother has an {HbA1c} of 11%.',
  ],
  ['a4', 'A', undefined, '{HbA1c} 7.4%.'],
  ['b1', 'B', '2024-02-02', '{HbA1c} 86. {Hemoglobin} 6 mmol/L. Urinalysis: {glucose} 250 mg/dL.'],
];

export function resultsFile(change = (line) => line) {
  const records = NOTES.map(([id, patient, date, marked]) => {
    const { text, spans } = fromBraces(marked);
    return change({ id, patient, date, text, entities: spans });
  });
  return jsonLinesFile(records, 'results.jsonl');
}
