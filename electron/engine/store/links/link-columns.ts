// A span's concepts as they are stored.
import { conceptKey, type Link } from '../../../contract/concepts/links.ts';
import { conceptsOf, type Span } from '../../text/document.ts';

export const LINK_COLUMNS = 'concept_keys, concepts, linked_by';

type Stored = [
  vocabulary: string,
  code: string,
  name: string,
  score: number,
  codes: string[][],
  written?: string,
];

export function packLinks(links: Link[]): string {
  return JSON.stringify(
    links.map(({ vocabulary, code, name, score, codes, written }) => [
      vocabulary,
      code,
      name,
      score,
      codes.map((own) => [own.system, own.code]),
      ...(written === undefined ? [] : [written]),
    ]),
  );
}

export function unpackLinks(packed: string): Link[] {
  return (JSON.parse(packed) as Stored[]).map(([vocabulary, code, name, score, codes, written]) => ({
    vocabulary,
    code,
    name,
    score,
    codes: codes.map(([system, own]) => ({ system, code: own })),
    ...(written !== undefined && { written }),
  }));
}

const columnsOf = (links: Link[]): string[] => [links.map(conceptKey).join('\n'), packLinks(links)];

/** The linker gives one object for all the mentions with the same words. */
const packed = new WeakMap<Link, string[]>();

/** For `LINK_COLUMNS`. */
export function linkValues(span: Span): (string | null)[] {
  const { concept, otherConcepts, linkedBy = null } = span;
  if (!concept) return [null, null, linkedBy];
  const columns = otherConcepts
    ? columnsOf(conceptsOf(span))
    : packed.getOrInsertComputed(concept, (own) => columnsOf([own]));
  return [...columns, linkedBy];
}
