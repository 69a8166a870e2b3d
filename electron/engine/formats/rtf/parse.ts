// RTF as a tree of groups. Libraries that cut it into tokens take hours over the hex digits of a pasted scan.
import { MAX_DEPTH, MAX_MARKUP_PARTS } from '../limits.ts';
import { counted, refuse } from '../wording.ts';

export interface Control {
  word: string;
  param?: number;
  /** The bytes of `\bin`, or the characters of `UNICODE`. */
  data?: string;
}

/** A string has one character for each byte, and is still in its font's code page. */
export type Node = string | Control | Group;
export type Group = Node[];

/** Characters that are already decoded. */
export const UNICODE = 'unicode text';
/** A brace that closes the document. More may follow it. */
export const END = 'end of document';

const TOKEN = /\\(?:([a-zA-Z]{1,32})(-?\d{1,10})? ?|'([\da-fA-F]{2})|([^]|$))|[{}]|[^\\{}]+/y;
/** What databases and old systems put after a document. */
// eslint-disable-next-line no-control-regex
const PADDING = /[\0\x1A]/g;
const MOST_NODES = 5 * MAX_MARKUP_PARTS;

export const isControl = (node: Node | undefined): node is Control =>
  typeof node === 'object' && !Array.isArray(node);

/**
 * With `isUnicode`, what is beyond ASCII in the source is characters and not bytes. `unclosed` is the innermost group
 * that is still open at the end.
 */
export function parseRtf(source: string, isUnicode: boolean): { root: Group; unclosed?: Group } {
  const open: Group[] = [[]];
  const controls = new Map<string, Control>();
  const lastControl = source.lastIndexOf('\\');
  let [isClosed, nodes, groups] = [false, 0, 0];
  const add = (node: Node): void => {
    const group = open.at(-1)!;
    if (typeof node === 'string' && typeof group.at(-1) === 'string') group[group.length - 1] += node;
    else if (node !== '') group.push(node);
    if (groups > MAX_MARKUP_PARTS || (typeof node !== 'string' && ++nodes > MOST_NODES))
      refuse(
        `Its RTF has more than the limit of ${counted(MAX_MARKUP_PARTS, 'group')} or ${counted(MOST_NODES, 'control word')}.`,
      );
  };
  const addText = (text: string): void => {
    if (!isUnicode) return add(text);
    text
      .split(/([\x80-\uFFFF]+)/)
      .forEach((part, at) => add(at % 2 === 0 ? part : { word: UNICODE, data: part }));
  };
  for (let at = source.indexOf('{') + 1; at < source.length;) {
    TOKEN.lastIndex = at;
    const [token, word, param, hex, symbol] = TOKEN.exec(source)!;
    at += token.length;
    if (token === '{') {
      if (open.length >= MAX_DEPTH)
        refuse(`Its RTF is nested more than ${MAX_DEPTH} deep, which is the limit.`);
      const group: Group = [];
      groups++;
      add(group);
      open.push(group);
    } else if (token === '}' && open.length > 1) open.pop();
    else if (token === '}') {
      isClosed = true;
      add({ word: END });
    } else if (word === 'bin') add({ word, data: source.slice(at, (at += Math.max(0, Number(param ?? 0)))) });
    else if (word)
      add(controls.getOrInsertComputed(token, () => ({ word, param: param ? Number(param) : undefined })));
    else if (hex) add(String.fromCharCode(parseInt(hex, 16)));
    else if (symbol !== undefined) add(/[\\{}]/.test(symbol) ? symbol : { word: symbol });
    // Plain text that was added after the end keeps its lines.
    else if (isClosed && at > lastControl) addText(token.replace(/\r\n?/g, '\n').replace(PADDING, ''));
    else addText(token.replace(/[\r\n]/g, '').replace(PADDING, ''));
  }
  return { root: open[0], unclosed: isClosed && open.length === 1 ? undefined : open.at(-1) };
}

/** The first control word of a group, which says what it is for. */
export function destinationOf(group: Group): string | undefined {
  const first = group.find((node) =>
    isControl(node) ? node.word !== '*' : typeof node !== 'string' || node.trim() !== '',
  );
  return isControl(first) ? first.word : undefined;
}

/** The outermost groups for this destination, at any depth. */
export function groupsIn(group: Group | undefined, destination: string, found: Group[] = []): Group[] {
  for (const node of group ?? []) {
    if (!Array.isArray(node)) continue;
    if (destinationOf(node) === destination) found.push(node);
    else groupsIn(node, destination, found);
  }
  return found;
}

/** The control words of a group and of those inside it. One with no number has 1. */
export function settingsIn(group: Group | undefined, found = new Map<string, number>()): Map<string, number> {
  for (const node of group ?? []) {
    if (Array.isArray(node)) settingsIn(node, found);
    else if (isControl(node)) found.set(node.word, node.param ?? 1);
  }
  return found;
}

/** The group's own bytes, without those of the groups inside it. */
export const ownText = (group: Group | undefined): string =>
  (group ?? []).filter((node) => typeof node === 'string').join('');

/** The data of a picture or an object. */
export function dataOf(group: Group | undefined): Buffer {
  const binary = group?.find((node) => isControl(node) && node.word === 'bin');
  return isControl(binary)
    ? Buffer.from(binary.data!, 'latin1')
    : Buffer.from(ownText(group).replace(/\s/g, ''), 'hex');
}
