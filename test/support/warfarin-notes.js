// Annotated notes in which a drug is taken, stopped, an allergy, a relative's, or not marked at all.
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { fromBrackets } from '../../electron/engine/clinical/brackets.ts';
import { scratchFolder } from './shared.js';

const NOTES = [
  [
    'takes',
    'A',
    '2024-01-05',
    'HOME MEDICATIONS:\n[[Warfarin|drug]] 5 mg daily.\n\nASSESSMENT:\n[[Acute MI]].',
  ],
  ['took', 'B', '2024-01-06', 'DISCHARGE MEDICATIONS:\n[[warfarin|drug]] 2 mg daily.'],
  ['stops', 'B', '2024-03-01', 'She has [[vomiting]]. We discontinued [[warfarin|drug]].'],
  [
    'allergic',
    'C',
    '2024-02-01',
    'He is allergic to [[warfarin|drug]]. He has a history of [[heart\nattack]].',
  ],
  ['relative', 'D', '2024-02-02', 'Her mother takes [[warfarin|drug]].'],
  [
    'unmarked',
    'E',
    '2024-02-03',
    'He remains on\nWARFARIN for [[Crohn’s]] disease of the chest, pain aside.',
  ],
];

/** As a JSON Lines file. */
export function warfarinNotes() {
  const path = join(scratchFolder(), 'notes.jsonl');
  const lines = NOTES.map(([id, patient, date, marked]) => {
    const { text, spans } = fromBrackets(marked);
    const entities = spans.map(({ start, end, label }) => ({ start, end, label }));
    return JSON.stringify({ id, patient, date, type: 'Clinic', text, entities });
  });
  writeFileSync(path, lines.join('\n'));
  return path;
}
