import { mkdirSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { fromBrackets } from '../../electron/engine/clinical/brackets.ts';
import { scratchFolder } from './shared.js';

export { inventedNotes } from './invented-notes.js';

export function writeFiles(files, folder = scratchFolder()) {
  for (const [name, content] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, name)), { recursive: true });
    writeFileSync(join(folder, name), content);
  }
  return folder;
}

export function bratFolder(notes) {
  const line = (text, { start, end, label }, index) =>
    `T${index + 1}\t${label} ${start} ${end}\t${text.slice(start, end)}\n`;
  const files = notes.flatMap(({ id, text, spans }) => [
    [`${id}.txt`, text],
    [`${id}.ann`, spans.map((span, index) => line(text, span, index)).join('')],
  ]);
  return writeFiles(Object.fromEntries(files));
}

/** Writes records as a JSON Lines file, and gives its path. */
export function jsonLinesFile(records, path = 'notes.jsonl', folder = undefined) {
  const lines = records.map((record) => JSON.stringify(record));
  return join(writeFiles({ [path]: lines.join('\n') }, folder), path);
}

/** The `text` and `entities` of a record, from a text with `[[entities|label]]`. */
export function annotatedText(marked) {
  const { text, spans } = fromBrackets(marked);
  return { text, entities: spans.map(({ start, end, label }) => ({ start, end, label })) };
}
