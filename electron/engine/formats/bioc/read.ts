// BioC, as XML or JSON. A document's text is its passages or sentences, each on a line.
import type { Link } from '../../../contract/concepts/links.ts';
import { countLeading } from '../../common/binary-search.ts';
import { knownSystem } from '../../linking/vocabulary/codes.ts';
import { piecesOf, type Range } from '../../text/document.ts';
import { alignClaims, spanOf, type ClaimedText } from '../align.ts';
import type { TextFile } from '../containers/text-file.ts';
import { elementAt, elementsOf, streamXml, textIn, type XmlElement } from '../documents/xml.ts';
import { isObject, listAt, objectsAt, readObjects, textAt, type JsonObject } from '../json.ts';
import type { SpanResult, Collector, Steps } from '../collector.ts';
import { givenCodes } from '../output/codes.ts';
import type { Reading } from '../reader.ts';
import { refuse } from '../wording.ts';

/** An XML document, passage or sentence as BioC's JSON has it. */
function asJson(element: XmlElement): JsonObject {
  const inner = ['passage', 'sentence', 'annotation', 'relation'].map((name) => [
    `${name}s`,
    elementsOf(element, name).map(asJson),
  ]);
  return {
    id: textIn(elementAt(element, 'id')),
    offset: textIn(elementAt(element, 'offset')),
    text: textIn(elementAt(element, 'text')),
    ...Object.fromEntries(inner),
    infons: Object.fromEntries(
      elementsOf(element, 'infon').map((infon) => [infon.attributes.key, textIn(infon)]),
    ),
    locations: elementsOf(element, 'location').map(({ attributes }) => attributes),
  };
}

const CODE_KEY = /^(?:identifier|concept(?:[_ ]?id)?|normali[sz]ed(?:_id)?)$/i;

/** Corpora put a code under a word such as "identifier", or under the name of its system. */
function conceptsIn({ infons }: JsonObject): Link[] {
  const keys = isObject(infons) ? Object.keys(infons) : [];
  const general = keys.find((key) => CODE_KEY.test(key) && textAt(infons, key));
  if (general)
    return givenCodes(textAt(infons, general), textAt(infons, 'name'), textAt(infons, 'vocabulary'));
  return keys.filter(knownSystem).flatMap((system) => givenCodes(textAt(infons, system), '', system));
}

function readDocument(document: JsonObject, item: string, fallbackId: string, collector: Collector): void {
  const passages = objectsAt(document, 'passages');
  const sentences = passages.flatMap((passage) => objectsAt(passage, 'sentences'));
  const stretches = passages
    .flatMap((passage) => (textAt(passage, 'text') ? [passage] : objectsAt(passage, 'sentences')))
    .map((stretch) => ({
      offset: Number(stretch.offset),
      text: textAt(stretch, 'text') ?? '',
      claims: [] as ClaimedText['claims'],
    }));
  if (stretches.length === 0) refuse('It is a BioC document with no text.');

  // For each stretch, the least offset from it onward, which never falls even where passages are out of order.
  const floors = stretches.map(({ offset }) => (Number.isNaN(offset) ? Infinity : offset));
  for (let at = floors.length - 2; at >= 0; at--) floors[at] = Math.min(floors[at], floors[at + 1]);

  const levels = [document, ...passages, ...sentences];
  const annotations = levels.flatMap((level) => objectsAt(level, 'annotations'));
  // Tools count bytes or characters, and leave gaps between passages, so each span is placed within its own.
  for (const [index, annotation] of annotations.entries()) {
    const ranges = objectsAt(annotation, 'locations').map(({ offset, length }): Range => [
      Number(offset),
      Number(offset) + Number(length),
    ]);
    const { offset, claims } =
      stretches[countLeading(floors, (floor) => floor <= ranges[0]?.[0]) - 1] ?? stretches[0];
    const own = `${item}, annotation ${index + 1}`;
    const label =
      ['type', 'label', 'Type']
        .map((key) => textAt(annotation, 'infons', key)?.trim())
        .find((name) => name) ?? 'entity';
    const quote = textAt(annotation, 'text') ?? '';
    claims.push(
      ranges.length > 0
        ? {
            item: own,
            label,
            quote,
            concepts: conceptsIn(annotation),
            ranges: ranges.map(([start, end]) => [start - offset, end - offset]),
          }
        : { item: own, dropped: 'It has no location.' },
    );
  }

  let shift = 0;
  const results = alignClaims(stretches, false).flatMap((found, index) => {
    const by = shift;
    shift += stretches[index].text.length + 1;
    return found.map((result): SpanResult => {
      if ('dropped' in result) return result;
      const pieces = piecesOf(result.span).map(([start, end]): Range => [start + by, end + by]);
      return { ...result, span: { ...result.span, ...spanOf(pieces, result.span.label) } };
    });
  });
  const text = stretches.map((stretch) => stretch.text).join('\n');
  collector.addDocument(
    textAt(document, 'id')?.trim() || fallbackId,
    text,
    annotations.length > 0 ? results : null,
  );
  if (levels.some((level) => listAt(level, 'relations').length > 0))
    collector.remarkOften('Left out: relations.', item);
}

export const readBiocJson = (file: TextFile, reading: Reading): Steps =>
  readObjects(file, reading, (record, item, id) => readDocument(record, item, id, reading.collector));

export async function* readBiocXml(file: TextFile, { source, collector }: Reading): Steps {
  let count = 0;
  for await (const element of streamXml(file.chunks(), 'document')) {
    const item = `document ${++count}`;
    const id = `${source.id}/${count}`;
    await collector.attempt(item, () => readDocument(asJson(element), item, id, collector));
    yield;
  }
}
