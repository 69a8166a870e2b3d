// A CDA document's narrative. Its coded entries repeat that narrative for machines, and are left out.
import { unzipSync, inflateRawSync } from 'node:zlib';
import type { NoteText } from '../../text/scanned-pages.ts';
import { plainDate } from '../dates.ts';
import { MAX_WHOLE_BYTES } from '../limits.ts';
import { fromBase64, fromPlain } from '../reports/base64.ts';
import { ONLY_A_REFERENCE, refuse, refuseAsDamaged } from '../wording.ts';
import { narrativeText } from './narrative.ts';
import { cdaPatient } from './patient.ts';
import { sentInCda } from './versions.ts';
import { ownTimeOf, whenWritten } from './written.ts';
import type { Narrative, ReadEmbedded, Remark } from '../documents/embedded.ts';
import { elementAt, parseXml, textIn, type XmlElement } from '../documents/xml.ts';

function unpacked(bytes: Buffer, compression: string | undefined): Buffer {
  try {
    const unpack = compression === 'DF' ? inflateRawSync : unzipSync;
    return compression ? unpack(bytes, { maxOutputLength: MAX_WHOLE_BYTES }) : bytes;
  } catch (error) {
    refuseAsDamaged(error, 'Its embedded document is damaged, or unpacks to more than the limit.');
  }
}

async function attachedText(
  body: XmlElement | undefined,
  embedded: ReadEmbedded,
  remark: Remark,
): Promise<NoteText> {
  const { mediaType, representation, compression } = body?.attributes ?? {};
  const data = (body?.children ?? []).filter((child) => typeof child === 'string').join('');
  if (data.trim() === '') refuse(elementAt(body, 'reference') ? ONLY_A_REFERENCE : 'It has no narrative.');
  return embedded(
    representation === 'B64' ? unpacked(fromBase64(data, remark), compression) : fromPlain(data, remark),
    mediaType,
  );
}

export async function cdaNarrative(xml: string, remark: Remark, embedded: ReadEmbedded): Promise<Narrative> {
  const root = parseXml(xml);
  const sections = elementAt(root, 'component', 'structuredBody');
  const body = sections
    ? { text: narrativeText(sections, remark) }
    : await attachedText(elementAt(root, 'component', 'nonXMLBody', 'text'), embedded, remark);
  const code = elementAt(root, 'code')?.attributes;
  return {
    ...body,
    ...cdaPatient(root),
    ...whenWritten(root),
    type: code?.displayName ?? code?.code,
    title: textIn(elementAt(root, 'title')).replace(/\s+/g, ' '),
    origin: { sent: sentInCda(root), former: { text: body.text, date: plainDate(ownTimeOf(root)) } },
  };
}
