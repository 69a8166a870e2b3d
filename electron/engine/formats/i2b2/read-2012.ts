import { decodeXML } from 'entities';
import type { Assertion } from '../../../contract/records.ts';
import { alignClaims, type Claim } from '../align.ts';
import { elementAt, parseXml, textIn, type XmlElement } from '../documents/xml.ts';
import type { Collector } from '../collector.ts';
import { refuse } from '../wording.ts';

const MODALITIES = new Map<string | undefined, Assertion>([
  ['FACTUAL', 'present'],
  ['ACTUAL', 'present'],
  ['POSSIBLE', 'possible'],
  ['HEDGED', 'possible'],
  ['CONDITIONAL', 'hypothetical'],
  ['HYPOTHETICAL', 'hypothetical'],
  ['PROPOSED', 'hypothetical'],
]);

function claimOf({ attributes }: XmlElement, index: number, text: string): Claim {
  const { id = '', start, end, text: quote = '', type = '' } = attributes;
  const words = text.slice(Number(start), Number(end));
  // The note can spell out "&apos;" where the quote has the mark itself.
  const isSpelledOut =
    words.length < 10 * quote.length + 500 &&
    decodeXML(words).replace(/\s+/g, '') === quote.replace(/\s+/g, '');
  return {
    item: /^\w{1,9}$/.test(id) ? id : `tag ${index + 1}`,
    label: type.trim(),
    ranges: [[Number(start), Number(end)]],
    quote: isSpelledOut ? words : quote,
  };
}

export function readI2b2Of2012(id: string, xml: string, collector: Collector): void {
  const root = parseXml(xml);
  const text = textIn(elementAt(root, 'TEXT') ?? refuse('It is i2b2 2012 XML with no TEXT.'));
  const holder = elementAt(root, 'TAGS');
  const tags = (holder?.children ?? []).filter((child) => typeof child !== 'string');
  const marked = tags.filter(({ name }) => name === 'EVENT' || name === 'TIMEX3');
  const [results] = alignClaims(
    [{ text, claims: marked.map((tag, index) => claimOf(tag, index, text)) }],
    false,
  );
  for (const [index, result] of results.entries()) {
    const { polarity, modality } = marked[index].attributes;
    const assertion = polarity?.toUpperCase() === 'NEG' ? 'absent' : MODALITIES.get(modality?.toUpperCase());
    if ('span' in result && assertion) Object.assign(result.span, { assertion, assertedBy: 'file' });
  }
  collector.addDocument(id, text, holder ? results : null);
  const countOf = (kind: string): number => tags.filter(({ name }) => name === kind).length;
  collector.remarkNotKept({ 'temporal link': countOf('TLINK'), 'section time': countOf('SECTIME') });
}
