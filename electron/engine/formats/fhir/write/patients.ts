// The Patient that a note's resources refer to.
import type { PatientId } from '../../../text/patient-id.ts';
import { metaOf, worded } from './elements.ts';
import type { Person } from '../../output/stable-ids.ts';

function identifierOf({ value, authority }: PatientId): object {
  const isOid = /^[0-2](?:\.(?:0|[1-9]\d*))+$/.test(authority);
  const system = isOid ? `urn:oid:${authority}` : /^\w+:\/\/\S+$/.test(authority) ? authority : undefined;
  const display = system ? undefined : worded(authority)?.text;
  return { system, value: worded(value)?.text, assigner: display && { display } };
}

/** `siteId` is the person's id on the site's own server. */
export function subjectOf(person: Person | undefined, siteId: string | undefined): object {
  if (!person) return { display: 'Unknown patient' };
  return { reference: `Patient/${siteId ?? person.key}`, identifier: identifierOf(person.id) };
}

/** A note tells nothing sure of a person but their id. */
export const patientOf = ({ key, id }: Person): { resourceType: 'Patient' } & Record<string, unknown> => ({
  resourceType: 'Patient',
  id: key,
  meta: metaOf(false),
  identifier: [identifierOf(id)],
});
