import type { Reader } from '../reader.ts';
import { refuse } from '../wording.ts';

export const hl7Reader: Reader = {
  name: 'hl7',
  description: 'HL7 v2',
  patientIds: 'with-authority',
  hasVersions: true,
  recognise({ file }) {
    const opensWithHeader = /^\s*(?:MSH|FHS|BHS)[^\w\s]{4}/.test(file.opening.slice(0, 1000));
    const hasLaterHeader = file.content.extension === 'hl7' && /^[^\S\r\n]*MSH\|/m.test(file.opening);
    if (!opensWithHeader && !hasLaterHeader) return false;
    return { read: async (reading) => (await import('./read.ts')).readHl7(file, reading) };
  },
  guess: ({ file }) => file.content.extension === 'hl7' && refuse('It is not HL7 v2: it has no MSH segment.'),
};
