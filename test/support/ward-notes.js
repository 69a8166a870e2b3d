import { join } from 'node:path';
import { fromBrackets } from '../../electron/engine/clinical/brackets.ts';
import { writeFiles } from './notes.js';

/** A JSON Lines file of notes, each `[id, patient, text with [[entities]]]`. */
export function notesFile(notes, path = 'notes.jsonl', folder = undefined) {
  const lines = notes.map(([id, patient, marked]) => {
    const { text, spans } = fromBrackets(marked);
    const entities = spans.map(({ start, end, label }) => ({ start, end, label }));
    return JSON.stringify({ id, patient, date: '2025-06-02', type: 'Ward round', text, entities });
  });
  return join(writeFiles({ [path]: lines.join('\n') }, folder), path);
}
