// The parts of a Word file, found through their relationships.
import { posix } from 'node:path';
import { unescape } from 'node:querystring';
import { allBytes, type Content } from '../containers/content.ts';
import { decode } from '../decode.ts';
import { parseXml, type XmlElement } from '../documents/xml.ts';
import { MAX_MARKUP_PARTS, MAX_WHOLE_BYTES } from '../limits.ts';
import { counted, refuse, tooLarge } from '../wording.ts';
import { attribute, childrenOf } from './elements.ts';

export interface Relation {
  /** The last word of its address, such as `styles`. */
  type: string;
  /** Undefined for what is outside the file. */
  path?: string;
}

export interface Part {
  root: XmlElement;
  relations: Map<string, Relation>;
}

const WHAT = 'a document, unpacked';

/** A part's name may be escaped, and its case makes no difference. */
const keyOf = (name: string): string => unescape(name).replaceAll('\\', '/').toLowerCase();

export class Package {
  readonly #entries: Map<string, Content>;
  readonly #parts = new Map<string, Promise<Part | undefined>>();
  #bytesLeft = MAX_WHOLE_BYTES;
  #tagsLeft = MAX_MARKUP_PARTS;

  constructor(entries: Map<string, Content>) {
    this.#entries = new Map(entries.entries().map(([name, content]) => [keyOf(name), content]));
  }

  async main(): Promise<Part | undefined> {
    const named = (await this.#relationsOf('')).values().find(({ type }) => type === 'officeDocument')?.path;
    const usual = this.#entries.keys().find((name) => /^word\/document\d*\.xml$/.test(name));
    return (await this.part(named)) ?? this.part(usual);
  }

  async bytes(path: string | undefined): Promise<Buffer | undefined> {
    const content = this.#entries.get(path ?? '');
    return content && allBytes(content, MAX_WHOLE_BYTES, WHAT);
  }

  async part(path: string | undefined): Promise<Part | undefined> {
    if (path === undefined) return undefined;
    return this.#parts.getOrInsertComputed(path, async () => {
      const root = await this.#xml(path);
      return root && { root, relations: await this.#relationsOf(path) };
    });
  }

  /** The part of this type that goes with the main one, or else that has the usual name. */
  related(main: Part, type: string): Promise<Part | undefined> {
    return this.part(
      main.relations.values().find((own) => own.type === type)?.path ?? keyOf(`word/${type}.xml`),
    );
  }

  async mediaType(path: string): Promise<string | undefined> {
    const types = childrenOf((await this.part('[content_types].xml'))?.root);
    const having = (name: string, value: string): XmlElement | undefined =>
      types.find((type) => keyOf(attribute(type, name) ?? '') === value);
    return attribute(
      having('PartName', `/${path}`) ?? having('Extension', posix.extname(path).slice(1)),
      'ContentType',
    );
  }

  async #xml(path: string): Promise<XmlElement | undefined> {
    const size = this.#entries.get(path)?.size;
    if (!size) return undefined;
    if ((this.#bytesLeft -= size) < 0) refuse(tooLarge(WHAT, MAX_WHOLE_BYTES));
    const { text } = decode((await this.bytes(path))!);
    for (let at = 0; (at = text.indexOf('<', at) + 1) > 0;)
      if (text[at] !== '/' && --this.#tagsLeft < 0)
        refuse(`It has more than the limit of ${counted(MAX_MARKUP_PARTS, 'XML element')}.`);
    return parseXml(text);
  }

  async #relationsOf(path: string): Promise<Map<string, Relation>> {
    const folder = posix.dirname(path);
    const list = await this.#xml(posix.join(folder, '_rels', `${posix.basename(path)}.rels`));
    return new Map(
      childrenOf(list).map(({ attributes: { Id = '', Type = '', Target = '', TargetMode } }) => {
        const target = keyOf(Target);
        const inside = posix.join('/', target.startsWith('/') ? '' : folder, target).slice(1);
        return [Id, { type: posix.basename(Type), path: TargetMode === 'External' ? undefined : inside }];
      }),
    );
  }
}

/** Where an element's attribute, such as `r:id`, leads. */
export function pathFrom(part: Part, element: XmlElement | undefined, name: string): string | undefined {
  const ids = Object.entries(element?.attributes ?? {}).filter(([key]) => key.endsWith(`:${name}`));
  return ids.map(([, id]) => part.relations.get(id!)?.path).find(Boolean);
}
