// The codes of annotations, as PubTator, BioC and brat have them.
import type { Link } from '../../../contract/concepts/links.ts';
import { conceptsOf, type Span } from '../../text/document.ts';
import type { Writing } from '../writer.ts';

/** Corpora write these for a mention that has no concept. */
const NO_CODE = /^(?:\w+:)?(?:-1?|none|null|nil|n\/a|cui-less)?$/i;
/** brat needs a prefix, and this one stands for none. */
export const NO_PREFIX = 'Code';

export function givenCode(written: string, name = '', prefix = ''): Link {
  const [, own = prefix, code] = /^[|+;,]?(?:([^:]+):(?!\/\/))?(.*)$/s.exec(written)!;
  return { vocabulary: own === NO_PREFIX ? '' : own, code, name: name || code, score: 1, codes: [], written };
}

/** Such as "MESH:D001943|D010051". */
export function givenCodes(cell: string | undefined, name?: string, prefix?: string): Link[] {
  const parts = (cell ?? '')
    .replace(/\p{Cc}/gu, ' ')
    .trim()
    .split(/(?=[|+;,])/);
  const codes = parts
    .map((part) => part.replace(/^([|+;,]?)\s*/, '$1').trimEnd())
    .filter((part) => !NO_CODE.test(part.replace(/^[|+;,]/, '')));
  return codes.map((code) => givenCode(code, codes.length === 1 ? name : '', prefix));
}

/** These formats cannot say who gave a code, so annotations get the linker's only if they were linked on request. */
export const conceptsToWrite = (span: Span, { withLinks }: Writing): Link[] =>
  withLinks || span.linkedBy ? conceptsOf(span) : [];

/** A file's codes go back as they came. */
export function joinedCodes(links: Link[]): string {
  return links
    .map(({ written, code }) => (written ?? code).replace(/\s+/g, ' '))
    .map((code, at) => (at === 0 ? code.replace(/^[|+;,]/, '') : code.replace(/^(?![|+;,])/, '|')))
    .join('');
}
