import { mkdirSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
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
