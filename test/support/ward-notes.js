import { annotatedText, jsonLinesFile } from './notes.js';

/** A JSON Lines file of notes, each `[id, patient, text with [[entities]]]`. */
export function notesFile(notes, path = 'notes.jsonl', folder = undefined) {
  const records = notes.map(([id, patient, marked]) => ({
    id,
    patient,
    date: '2025-06-02',
    type: 'Ward round',
    ...annotatedText(marked),
  }));
  return jsonLinesFile(records, path, folder);
}
