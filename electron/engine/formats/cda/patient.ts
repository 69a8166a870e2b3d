// The patient of a CDA document, from its recordTarget.
import type { Details } from '../collector.ts';
import { rankedIds, type StatedId } from '../patient-ids.ts';
import { elementAt, elementsOf, type XmlElement } from '../documents/xml.ts';

/** The arcs of OIDs under which roots name kinds of national id, and never a person. */
const KIND_OF_ID = /^2\.16\.840\.1\.113883\.(?:4\.\d+(?:\.\d+)?|2\.1\.4\.1|19(?:\.5)?)$/;

function statedIn({ attributes }: XmlElement): StatedId[] {
  const { root, extension, nullFlavor, assigningAuthorityName } = attributes;
  if (nullFlavor) return [];
  if (extension !== undefined)
    return [{ value: extension, kind: 'patient', authorities: [root ?? assigningAuthorityName] }];
  // A root alone may be the whole id, but beside a number it is more likely an authority whose number is missing.
  return KIND_OF_ID.test(root ?? '') ? [] : [{ value: root, kind: 'other', authorities: [] }];
}

export function cdaPatient(document: XmlElement): Details {
  const ids = elementsOf(elementAt(document, 'recordTarget', 'patientRole'), 'id');
  const isRecordNumber = ({ attributes }: XmlElement): number =>
    +/\b(?:MRN?|medical record)\b/i.test(attributes.assigningAuthorityName ?? '');
  const first = ids.at(0)?.attributes;
  return {
    patientIds: rankedIds(ids.toSorted((a, b) => isRecordNumber(b) - isRecordNumber(a)).flatMap(statedIn)),
    formerPatient: first?.extension ?? first?.root,
  };
}
