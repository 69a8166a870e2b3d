// The patient of an HL7 v2 message, from its PID segment.
import type { Details } from '../collector.ts';
import { kindOfType, rankedIds, type StatedId } from '../patient-ids.ts';
import type { Segment } from './segments.ts';

/** A local name, a universal one, or both. */
const namesIn = (designator: string[]): string[] =>
  designator.slice(0, 2).filter((name) => name.trim() !== '' && name !== '""');

/** One that names no authority is its assigning facility's, or else the sender's. */
function statedIn(parts: string[], sender: string[]): StatedId {
  const [value, , , authority = '', given = '', facility = ''] = parts;
  const type = given.trim().toUpperCase();
  const kind = kindOfType(type);
  const named = [authority, facility]
    .map((names) => namesIn(names.split('&')))
    .find(({ length }) => length > 0);
  return {
    value,
    kind,
    authorities: named ?? sender,
    isPresumed: !named,
    series: kind === 'record' ? undefined : type || undefined,
  };
}

export function hl7Patient(patient: Segment | undefined, header: Segment): Details {
  if (!patient) return {};
  const listed = patient.repetitions(3);
  const sender = namesIn(header.repetitions(4)[0]);
  // Before version 2.3.1, PID-2 and PID-4 held ids too.
  const older = [2, 4].map((field) => ({
    ...statedIn(patient.repetitions(field)[0], sender),
    isPresumed: true,
  }));
  return {
    patientIds: rankedIds([...listed.map((parts) => statedIn(parts, sender)), ...older]),
    formerPatient:
      listed.find((parts) => parts[4] === 'MR')?.[0] || (patient.component(3) ?? patient.component(2)),
  };
}
