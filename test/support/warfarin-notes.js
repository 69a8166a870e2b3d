// Annotated notes in which a drug is taken, stopped, an allergy, a relative's, or not marked at all.
import { annotatedText, jsonLinesFile } from './notes.js';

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
  return jsonLinesFile(
    NOTES.map(([id, patient, date, marked]) => ({
      id,
      patient,
      date,
      type: 'Clinic',
      ...annotatedText(marked),
    })),
  );
}
