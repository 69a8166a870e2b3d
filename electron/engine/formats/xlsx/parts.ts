// The files inside a workbook, and the links between them.
import { posix } from 'node:path';
import { allBytes, type Content } from '../containers/content.ts';
import { elementsOf, parseXml, type XmlElement } from '../documents/xml.ts';
import { MAX_WHOLE_BYTES } from '../limits.ts';

export type Entries = Map<string, Content>;

export interface Link {
  id: string | undefined;
  /** The last part of its type, such as "styles". */
  kind: string;
  path: string;
}

export const DAMAGED = 'It is a damaged workbook.';

export const isTrue = (value: string | undefined): boolean => value === '1' || value === 'true';

export async function* chunksOf(content: Content): AsyncGenerator<string> {
  const decoder = new TextDecoder();
  for await (const chunk of await content.open()) yield decoder.decode(chunk, { stream: true });
}

export const textOfPart = async (content: Content | undefined): Promise<string> =>
  content ? (await allBytes(content, MAX_WHOLE_BYTES, 'a part of a workbook')).toString() : '';

export const partOf = async (content: Content | undefined): Promise<XmlElement | undefined> =>
  content && parseXml(await textOfPart(content));

export async function linksOf(entries: Entries, path: string): Promise<Link[]> {
  const { dir, base } = posix.parse(path);
  const links = elementsOf(await partOf(entries.get(`${dir}/_rels/${base}.rels`)), 'Relationship');
  return links.map(({ attributes: { Id, Type = '', Target = '' } }) => ({
    id: Id,
    kind: posix.basename(Type),
    path: posix.resolve(`/${dir}`, Target).slice(1),
  }));
}
