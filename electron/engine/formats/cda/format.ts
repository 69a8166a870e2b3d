import type { Reader } from '../reader.ts';

export const cdaReader: Reader = {
  name: 'cda',
  description: 'CDA',
  patientIds: 'with-authority',
  hasVersions: true,
  recognise: ({ file, xmlRoot }) =>
    xmlRoot === 'ClinicalDocument' && {
      narrative: async (remark, embedded) =>
        (await import('./read.ts')).cdaNarrative(await file.asDocument(), remark, embedded),
    },
};
