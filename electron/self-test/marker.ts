import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { MARKER } from './notes.ts';

/** Chromium keeps some strings in UTF-16. */
const spellings = [Buffer.from(MARKER), Buffer.from(MARKER, 'utf16le')];

/** The files below a folder in which the notes' marker word can be read. */
export function filesWithMarker(folder: string): string[] {
  return readdirSync(folder, { withFileTypes: true }).flatMap((entry) => {
    const path = join(folder, entry.name);
    if (entry.isDirectory()) return filesWithMarker(path);
    if (!entry.isFile()) return [];
    const bytes = readFileSync(path);
    return spellings.some((spelling) => bytes.includes(spelling)) ? [path] : [];
  });
}
