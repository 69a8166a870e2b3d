// Notes to and from folders of brat files, which the product imports.
import { globSync, readFileSync, writeFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import { parseBrat } from '../../electron/engine/formats/brat/read.ts';
import type { Span } from '../../electron/engine/text/document.ts';

export const read = (path: string): string => readFileSync(path, 'utf8');
export const filesIn = (folder: string, extension: string): string[] =>
  globSync(`**/*.${extension}`, { cwd: folder })
    .sort()
    .map((file) => join(folder, file));

export interface Note {
  name: string;
  text: string;
  spans: Span[];
}

export function writeBrat(folder: string, { name, text, spans }: Note): void {
  const lines = spans.map(
    ({ start, end, label }, index) =>
      `T${index + 1}\t${label} ${start} ${end}\t${text.slice(start, end).replace(/\s/g, ' ')}\n`,
  );
  writeFileSync(join(folder, `${name}.txt`), text);
  writeFileSync(join(folder, `${name}.ann`), lines.join(''));
}

/** `labelling` gives each span's new label, or none to leave it out. */
export function notesIn(
  folder: string,
  labelling: (annotations: string) => (label: string, id: string) => string | undefined,
): Note[] {
  return filesIn(folder, 'txt').map((file) => {
    const annotations = read(file.replace(/txt$/, 'ann'));
    const labelOf = labelling(annotations);
    const spans = parseBrat(annotations).claims.flatMap((claim): Span[] => {
      if (!('ranges' in claim) || claim.ranges.length > 1) return [];
      const [[start, end]] = claim.ranges;
      const label = labelOf(claim.label, claim.item);
      return label ? [{ start, end, label }] : [];
    });
    return { name: basename(file, '.txt'), text: read(file), spans };
  });
}
