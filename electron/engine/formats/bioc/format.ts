import { opensWith } from '../output/file-opening.ts';
import type { Reader } from '../reader.ts';
import type { Writer } from '../writer.ts';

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

export const biocXmlWriter: Writer = {
  name: 'bioc',
  label: 'BioC XML',
  use: 'One file with each record, its entities and their codes.',
  holdsNotes: true,
  async *chunks(...given) {
    yield* (await import('./write.ts')).biocXml(...given);
  },
  wrote: opensWith(/^<\?xml .*\n<collection><source>Chartmark /),
};

export const biocJsonWriter: Writer = {
  name: 'bioc-json',
  label: 'BioC JSON',
  use: 'The same as BioC XML, in JSON.',
  holdsNotes: true,
  async *chunks(...given) {
    yield* (await import('./write.ts')).biocJson(...given);
  },
  wrote: opensWith(/^\{"source":"Chartmark /),
};
