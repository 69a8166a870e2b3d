// How a FHIR DocumentReference, DiagnosticReport or Composition stands to its other versions.
import type { Sent, SentId } from '../../text/origin.ts';
import { isObject, objectsAt, textAt, type JsonObject } from '../json.ts';

const WITHDRAWN = ['entered-in-error', 'cancelled'];
const UNFINISHED = ['registered', 'partial', 'preliminary'];
const CHANGED = ['amended', 'corrected', 'modified'];
const ADDRESS =
  /^(?:(.*)\/)?((?:DocumentReference|DiagnosticReport|Composition)\/([^/?]+))(?:\/_history\/.*)?$/;

const statusesOf = (resource: JsonObject | undefined): string[] =>
  ['status', 'docStatus'].flatMap((field) => textAt(resource, field) ?? []);

export const isWithdrawn = (resource: JsonObject | undefined): boolean =>
  statusesOf(resource).some((status) => WITHDRAWN.includes(status));

/** An address that names no server is on the server `base`. */
function idAt(address: string | undefined, base?: string): SentId[] {
  const [, authority = base, key, givenId] = ADDRESS.exec(address ?? '') ?? [];
  if (key) return [{ key, authority, givenId }];
  return address?.startsWith('urn:') ? [{ key: address }] : [];
}

function idOf(identifier: unknown): SentId[] {
  const value = isObject(identifier) && textAt(identifier, 'value');
  return value ? [{ key: `identifier/${value}`, authority: textAt(identifier, 'system') }] : [];
}

/** Synthea, the usual source of invented patients, marks the notes of all but a patient's last visit as superseded. */
const isSynthetic = (resource: JsonObject): boolean =>
  textAt(resource, 'custodian', 'reference')?.includes('/synthetichealth/synthea|') ?? false;

const timeOf = (text: string | undefined): number | null => Date.parse(text ?? '') || null;

/** R4 has a code, and R5 a concept. */
const relationOf = (relation: JsonObject): string | undefined =>
  textAt(relation, 'code') ?? textAt(relation, 'code', 'coding', 0, 'code');

/** `fullUrl` is its address in its Bundle. */
export function sentInFhir(resource: JsonObject, fullUrl: string | undefined): Sent {
  const statuses = statusesOf(resource);
  const has = (list: string[]): boolean => statuses.some((status) => list.includes(status));
  const address = idAt(fullUrl).at(0);
  const id = textAt(resource, 'id');
  const ids = id ? idAt(`${textAt(resource, 'resourceType')}/${id}`, address?.authority) : [];
  const related = (code: string): SentId[] =>
    objectsAt(resource, 'relatesTo')
      .filter((relation) => relationOf(relation) === code)
      .map(
        ({ target, targetReference, targetIdentifier }) =>
          target ?? targetReference ?? { identifier: targetIdentifier },
      )
      .flatMap((target) =>
        isObject(target)
          ? [...idAt(textAt(target, 'reference'), address?.authority), ...idOf(target.identifier)]
          : [],
      );
  const version = Number(/^\d{1,15}$/.exec(textAt(resource, 'meta', 'versionId') ?? '') ?? NaN) || null;
  const isSuperseded = has(['superseded']) && !isSynthetic(resource);
  const ending = isWithdrawn(resource) ? 'withdrawn' : isSuperseded ? 'superseded' : undefined;
  const isChanged = has([...CHANGED, 'appended']);
  const isCorrection = isChanged || (version ?? 1) > 1;
  return {
    standard: 'fhir',
    ids,
    aliases: [
      ...(address && address.key !== ids.at(0)?.key ? [address] : []),
      ...[resource.masterIdentifier, resource.identifier].flat().flatMap(idOf),
    ],
    order: [
      version,
      timeOf(textAt(resource, 'meta', 'lastUpdated')),
      timeOf(textAt(resource, resource.resourceType === 'Composition' ? 'date' : 'issued')),
      ending ? null : isChanged ? 2 : Number(!has(UNFINISHED)),
    ],
    stage: has(['appended'])
      ? 'addendum'
      : isCorrection
        ? 'correction'
        : has(UNFINISHED)
          ? 'preliminary'
          : undefined,
    ending,
    replaces: related('replaces').filter(({ key }) => key !== ids.at(0)?.key),
  };
}

/** A Bundle's entry that deletes a note, as a server's history has. */
export function deletionIn(entry: JsonObject): Sent | undefined {
  const [id] = idAt(textAt(entry, 'request', 'url'), idAt(textAt(entry, 'fullUrl')).at(0)?.authority);
  if (textAt(entry, 'request', 'method') !== 'DELETE' || !id?.givenId) return undefined;
  const order = [null, timeOf(textAt(entry, 'response', 'lastModified'))];
  return { standard: 'fhir', ids: [id], order, ending: 'withdrawn' };
}
