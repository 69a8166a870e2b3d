// How a CDA document stands to its other versions: its id, its setId and versionNumber, and what it replaces.
import type { Sent, SentId } from '../../text/origin.ts';
import { elementAt, elementsOf, type XmlElement } from '../documents/xml.ts';

const UUID = /^[\da-f]{8}(?:-[\da-f]{4}){3}-[\da-f]{12}$/i;
const ENDINGS: Partial<Record<string, Sent['ending']>> = {
  nullified: 'withdrawn',
  cancelled: 'withdrawn',
  obsolete: 'superseded',
};

function idsIn(parent: XmlElement | undefined, name: 'id' | 'setId'): SentId[] {
  return elementsOf(parent, name).flatMap(({ attributes: { root, extension, nullFlavor } }) =>
    root && !nullFlavor ? { key: `${name}/${root.toLowerCase()}/${extension ?? ''}` } : [],
  );
}

/** Some senders put their own OID, with no extension, on everything that they send. */
const isOwn = ({ key }: SentId): boolean => !key.endsWith('/') || UUID.test(key.split('/')[1]);

export function sentInCda(root: XmlElement): Sent {
  const parents = (typeCode: string): (XmlElement | undefined)[] =>
    elementsOf(root, 'relatedDocument')
      .filter(({ attributes }) => attributes.typeCode === typeCode)
      .map((related) => elementAt(related, 'parentDocument'));
  const version = Number(elementAt(root, 'versionNumber')?.attributes.value) || null;
  const isAddendum = parents('APND').length > 0;
  // Some senders give an addendum its parent's setId, and the next number.
  const all = [...(isAddendum ? [] : idsIn(root, 'setId')), ...idsIn(root, 'id')];
  const replaces = parents('RPLC').flatMap((parent) => {
    const ids = idsIn(parent, 'id');
    return ids.length > 0 ? ids : idsIn(parent, 'setId');
  });
  const ending = ENDINGS[elementAt(root, 'statusCode')?.attributes.code ?? ''];
  const isCorrection = replaces.length > 0 || (version ?? 1) > 1;
  return {
    standard: 'cda',
    ids: all.filter(isOwn),
    aliases: all.filter((id) => !isOwn(id)),
    order: [version, ending ? null : Number(replaces.length > 0)],
    stage: isAddendum ? 'addendum' : isCorrection ? 'correction' : undefined,
    ending,
    replaces: replaces.filter(({ key }) => !all.some((own) => own.key === key)),
  };
}
