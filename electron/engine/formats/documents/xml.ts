// XML as a small tree. Only the five standard entities and numbered characters are ever expanded.
import { Parser, type Handler } from 'htmlparser2';
import { MAX_DEPTH } from '../limits.ts';
import { refuse } from '../wording.ts';

export interface XmlElement {
  /** Without its namespace's prefix. */
  name: string;
  attributes: Partial<Record<string, string>>;
  children: (XmlElement | string)[];
}

export const elementsOf = (parent: XmlElement | undefined, name: string): XmlElement[] =>
  (parent?.children ?? []).filter(
    (child): child is XmlElement => typeof child !== 'string' && child.name === name,
  );

/** The first element down a path of names. */
export const elementAt = (parent: XmlElement | undefined, ...names: string[]): XmlElement | undefined =>
  names.reduce((element, name) => elementsOf(element, name).at(0), parent);

export const textIn = (element: XmlElement | undefined): string =>
  (element?.children ?? []).map((child) => (typeof child === 'string' ? child : textIn(child))).join('');

/** The name of the outermost element, from a file's opening. */
export function rootNameOf(opening: string): string | undefined {
  let root: string | undefined;
  const parser = new Parser(
    { onopentagname: (name) => (root ??= name.replace(/^.*:/, '')) },
    { xmlMode: true },
  );
  for (let at = 0; at < opening.length && root === undefined; at += 4096)
    parser.write(opening.slice(at, at + 4096));
  return root;
}

/** Builds elements, and hands over those of one name as they end instead of keeping them. */
class Builder implements Partial<Handler> {
  readonly open: XmlElement[] = [{ name: '', attributes: {}, children: [] }];
  readonly ended: XmlElement[] = [];
  readonly #handedOver: string | undefined;

  constructor(handedOver?: string) {
    this.#handedOver = handedOver;
  }

  onprocessinginstruction(_: string, data: string): void {
    if (/!ENTITY/i.test(data)) refuse('It defines XML entities of its own, which Chartmark never expands.');
  }

  onopentag(name: string, attributes: XmlElement['attributes']): void {
    if (this.open.length > MAX_DEPTH)
      refuse(`Its XML is nested more than ${MAX_DEPTH} deep, which is the limit.`);
    this.open.push({ name: name.slice(name.indexOf(':') + 1), attributes, children: [] });
  }

  ontext(text: string): void {
    this.open.at(-1)!.children.push(text);
  }

  onclosetag(): void {
    const element = this.open.pop()!;
    const { children } = this.open.at(-1)!;
    if (element.name !== this.#handedOver) children.push(element);
    else {
      this.ended.push(element);
      if (typeof children.at(-1) === 'string') children.pop();
    }
  }

  checkEnded(): void {
    if (this.open.length > 1) refuse('Its XML is damaged or cut short.');
  }
}

/** XML reads every kind of line end as a line feed. */
const withLineFeeds = (text: string): string => text.replace(/\r\n?/g, '\n');

export function parseXml(text: string): XmlElement {
  const builder = new Builder();
  new Parser(builder, { xmlMode: true }).write(withLineFeeds(text));
  builder.checkEnded();
  return builder.open[0].children.find((child) => typeof child !== 'string') ?? refuse('It is not XML.');
}

/** Every element of this name, in bounded memory. */
export async function* streamXml(chunks: AsyncIterable<string>, name: string): AsyncGenerator<XmlElement> {
  const builder = new Builder(name);
  const parser = new Parser(builder, { xmlMode: true });
  let held = '';
  for await (const chunk of chunks) {
    const text = held + chunk;
    held = text.endsWith('\r') ? '\r' : '';
    parser.write(withLineFeeds(text.slice(0, text.length - held.length)));
    yield* builder.ended.splice(0);
  }
  builder.checkEnded();
}
