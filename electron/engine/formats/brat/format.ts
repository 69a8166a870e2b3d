import type { Reader } from '../reader.ts';
import type { Writer } from '../writer.ts';
import { readBrat } from './read.ts';
import { bratFiles } from './write.ts';

export const bratReader: Reader = {
  name: 'brat',
  description: 'brat',
  label: 'brat',
  recognise: ({ file, source: { annotationPath, format = 'brat' } }) =>
    annotationPath !== undefined && format === 'brat' && { read: (reading) => readBrat(file, reading) },
};

export const bratWriter: Writer = {
  name: 'brat',
  label: 'brat',
  use: 'A text file and an annotation file for each record.',
  holdsNotes: true,
  files: bratFiles,
};
