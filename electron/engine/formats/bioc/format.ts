import type { Reader } from '../reader.ts';

export const biocJsonReader: Reader = {
  name: 'bioc-json',
  description: 'BioC',
  recognise: async ({ file, source, records }) =>
    source.format !== 'table' &&
    (await records()).some((record) => 'passages' in record) && {
      read: async (reading) => (await import('./read.ts')).readBiocJson(file, reading),
    },
};

export const biocXmlReader: Reader = {
  name: 'bioc',
  description: 'BioC',
  recognise: ({ file, xmlRoot }) =>
    xmlRoot === 'collection' && {
      read: async (reading) => (await import('./read.ts')).readBiocXml(file, reading),
    },
};
