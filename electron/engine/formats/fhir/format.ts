import { opensWith } from '../output/file-opening.ts';
import type { Reader } from '../reader.ts';
import type { Writer } from '../writer.ts';
import { fhirFiles, fhirLines } from './write/files.ts';

export const fhirReader: Reader = {
  name: 'fhir',
  description: 'FHIR',
  patientIds: 'with-authority',
  hasVersions: true,
  recognise: async ({ file, source, records }) =>
    source.format !== 'table' &&
    (await records()).some((record) => 'resourceType' in record) && {
      read: async (reading) => (await import('./read.ts')).readFhir(file, reading),
    },
};

export const fhirWriter: Writer = {
  name: 'fhir',
  label: 'FHIR R4',
  use: 'Resources for what the notes say of the patient. What is absent or someone else’s is left out.',
  files: fhirFiles,
  chunks: fhirLines,
  fileNames: /\.(?:ndjson|jsonl)$/i,
  crosswalk: {
    columns: ['fhir_id', 'resource_id', 'id'],
    idOf: (cell) => /^(?:Patient\/)?([A-Za-z\d.-]{1,64})$/.exec(cell)?.[1],
    rule: 'a FHIR id, which has up to 64 letters, digits, hyphens and full stops',
  },
  needsEverySpan: true,
  wrote: opensWith(/^\{"resourceType":.*"system":"urn:chartmark:tags"/),
};
