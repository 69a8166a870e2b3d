import type { Reader } from '../reader.ts';
import type { Writer } from '../writer.ts';
import { readI2b2 } from './read.ts';
import { files2009, files2010 } from './write.ts';

export const i2b2Reader: Reader = {
  name: 'i2b2',
  description: 'i2b2',
  recognise: ({ file, source }) => source.i2b2Paths && { read: (reading) => readI2b2(file, reading) },
};

export const i2b2Of2012Reader: Reader = {
  name: 'i2b2-2012',
  description: 'i2b2 2012',
  recognise: ({ file, xmlRoot }) =>
    xmlRoot === 'ClinicalNarrativeTemporalAnnotation' && {
      read: async ({ source, collector }) =>
        (await import('./read-2012.ts')).readI2b2Of2012(source.id, await file.asDocument(), collector),
    },
};

export const i2b2Of2009Writer: Writer = {
  name: 'i2b2-2009',
  label: 'i2b2 2009',
  use: 'Medication entries, for the official scorer.',
  holdsNotes: true,
  files: files2009,
};

export const i2b2Of2010Writer: Writer = {
  name: 'i2b2-2010',
  label: 'i2b2 2010',
  use: 'Concepts and assertions, for the official scorer.',
  holdsNotes: true,
  files: files2010,
};
